package dev.milestone.core.recording;

import dev.milestone.core.plan.GoalActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How an entry fits the module as it is now.
 *
 * @param kept the recipe of each function that is as it was recorded, be it stock
 * @param changed the functions that are new or were edited, in order of name
 */
public record Match(RecordedModule entry, Map<String, Recipe> kept, List<String> changed) {
  /** Compares an entry with the lasting fingerprint of each function. */
  public static Match of(RecordedModule entry, Map<String, String> code) {
    Map<String, Recipe> kept = new HashMap<>();
    Map<String, Recipe> byStem = new HashMap<>();
    for (Map.Entry<String, RecordedModule.Function> each : entry.functions().entrySet()) {
      RecordedModule.Function recorded = each.getValue();
      byStem.putIfAbsent(recorded.code() + stem(each.getKey()), recorded.recipe());
      if (recorded.code().isEmpty() && !code.containsKey(each.getKey())) {
        kept.put(each.getKey(), GoalActions.without(recorded.recipe()));
      }
    }
    List<String> changed = new ArrayList<>();
    for (Map.Entry<String, String> each : new TreeMap<>(code).entrySet()) {
      RecordedModule.Function recorded = entry.functions().get(each.getKey());
      Recipe recipe =
          recorded != null && recorded.code().equals(each.getValue())
              ? recorded.recipe()
              : byStem.get(each.getValue() + stem(each.getKey()));
      if (recipe == null) {
        changed.add(each.getKey());
      } else {
        kept.put(each.getKey(), GoalActions.without(recipe));
      }
    }
    return new Match(entry, kept, changed);
  }

  /**
   * The entry that fits best, and of equals the likeliest. Another source's entry counts only if
   * half the functions match, since files that share a name may share inline functions too.
   */
  public static @Nullable Match best(
      List<RecordedModule> entries, Origin origin, Map<String, String> code) {
    Match best = null;
    for (RecordedModule entry : entries) {
      Match match = of(entry, code);
      boolean fits =
          entry.origin().source().equals(origin.source())
              || 2 * match.kept.size() >= Math.max(1, entry.functions().size());
      if (fits && (best == null || match.beats(best, origin))) {
        best = match;
      }
    }
    return best;
  }

  /** The recorded plan, without the recipes and counts of the functions that changed. */
  public Plan plan() {
    Map<String, String> counts = new HashMap<>(entry.plan().counts());
    counts.keySet().retainAll(kept.keySet());
    return new Plan(GoalActions.without(entry.module()), kept, counts);
  }

  private boolean beats(Match other, Origin origin) {
    return misfits() != other.misfits()
        ? misfits() < other.misfits()
        : likeness(entry.origin(), origin) > likeness(other.entry.origin(), origin);
  }

  private int misfits() {
    return changed.size() + entry.functions().size() - kept.size();
  }

  /** Grows with the length of the paths' common end, and then with equal macros. */
  static int likeness(Origin one, Origin other) {
    int common = 0;
    for (int left = one.source().length() - 1, right = other.source().length() - 1;
        left >= 0 && right >= 0 && one.source().charAt(left) == other.source().charAt(right);
        left--, right--) {
      common++;
    }
    return (one.source().equals(other.source()) ? 2 * common + 2 : 2 * common)
        + (one.variant().equals(other.variant()) ? 1 : 0);
  }

  /** Clang numbers the functions that it makes up, as in {@code __cxx_global_var_init.3}. */
  private static String stem(String name) {
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return end > 0 && name.charAt(end - 1) == '.' ? name.substring(0, end - 1) : name;
  }
}
