package dev.milestone.core.goal;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the source asks for single functions, with {@code annotate("milestone:...")}. */
public record Annotations(List<Entry> entries) {
  private static final String STOCK = "stock";
  private static final String OBJECTIVE = "objective=";

  /** What native/Annotations.cpp gives a function in whose code something else has a goal. */
  private static final String MISPLACED = "(misplaced)";

  /**
   * One attribute as it was written.
   *
   * @param text what follows "milestone:"
   * @param isDefined whether this module holds the code
   */
  public record Entry(String subject, String text, boolean isFunction, boolean isDefined) {
    /** Null for stock. */
    @Nullable Objective objective() {
      String word = text.replace(" ", "").strip();
      if (word.regionMatches(true, 0, OBJECTIVE, 0, OBJECTIVE.length())) {
        word = word.substring(OBJECTIVE.length());
      }
      try {
        return word.equalsIgnoreCase(STOCK) ? null : Objective.parse(word);
      } catch (MilestoneException bad) {
        throw new MilestoneException(
            this + ": " + bad.getMessage() + " (milestone:stock leaves a function alone)");
      }
    }

    String meaning() {
      Objective objective = objective();
      return objective == null ? STOCK : objective.toString();
    }

    @Override
    public String toString() {
      return "the annotation 'milestone:" + text + "' on " + subject;
    }
  }

  /** Reads what native/Host.cpp wrote. */
  public static Annotations read(WireReader wire) {
    List<Entry> entries = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      entries.add(new Entry(wire.text(), wire.text(), wire.flag(), wire.flag()));
    }
    return new Annotations(entries);
  }

  /** Throws on one that is misspelt, on a variable, or at odds with another. */
  public void check() {
    Map<String, Entry> seen = new TreeMap<>();
    for (Entry entry : entries) {
      if (entry.text().equals(MISPLACED)) {
        throw new MilestoneException(
            ("a variable, parameter or field in " + entry.subject() + " is annotated with a goal,")
                + " which only a function takes; remove it, or put a lambda's after its parameters");
      }
      String meaning = entry.meaning();
      if (!entry.isFunction()) {
        throw new MilestoneException(entry + ": only a function takes a goal; remove it");
      }
      Entry other = seen.put(entry.subject(), entry);
      if (other != null && !other.meaning().equals(meaning)) {
        throw new MilestoneException(
            entry + " conflicts with 'milestone:" + other.text() + "'; give it one goal");
      }
    }
  }

  /** The definitions that have an objective of their own, in order of name. */
  public Map<String, Objective> objectives() {
    Map<String, Objective> objectives = new TreeMap<>();
    for (Entry entry : entries) {
      Objective objective = entry.objective();
      if (objective != null && entry.isDefined()) {
        objectives.put(entry.subject(), objective);
      }
    }
    return objectives;
  }

  /** The definitions that are to be left alone, in order of name. */
  public Set<String> stock() {
    Set<String> stock = new TreeSet<>();
    for (Entry entry : entries) {
      if (entry.isDefined() && entry.objective() == null) {
        stock.add(entry.subject());
      }
    }
    return stock;
  }

  /** Whether no function that the module defines has one. */
  public boolean isEmpty() {
    return entries.isEmpty() || (objectives().isEmpty() && stock().isEmpty());
  }
}
