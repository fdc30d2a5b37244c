package dev.milestone.core.plan;

import static dev.milestone.core.plan.Step.Point.INLINER;
import static dev.milestone.core.plan.Step.Point.VECTORISER;

import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Action.Needs;
import dev.milestone.core.plan.Step.Verb;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The actions for speed that restructure a function's loops. None changes a floating-point result.
 * No search for size sees them.
 *
 * <p>Those whose names start with {@link #POLLY} do nothing in a host without Polly.
 */
public final class LoopActions {
  /** Distributes and interchanges the function's nests. The other such actions configure it. */
  public static final String POLLY = "polly";

  /** Mirrors NestStep in native/NestSteering.h. */
  private static final String NESTS = "milestone-nests";

  private static final LoopActions ALL = new LoopActions();

  /**
   * Actions of which a recipe holds at most one.
   *
   * @param requires the action without which they do nothing, or empty
   */
  public record Family(String name, String requires, List<String> actions) {}

  private final Map<String, Action> actions = new LinkedHashMap<>();
  private final List<Family> families = new ArrayList<>();

  private LoopActions() {
    family("polly", "", polly());
    List<Action> jams = new ArrayList<>();
    for (int[] copies : new int[][] {{4, 1}, {8, 1}, {4, 2}, {2, 1}, {4, 4}, {8, 2}, {16, 1}}) {
      String name = "polly-jam-" + copies[0] + (copies[1] > 1 ? "x" + copies[1] : "");
      jams.add(action(name, List.of(choice("jam", copies[0]), choice("second-jam", copies[1]))));
    }
    family("jam", POLLY, jams);
    family("inner", POLLY, choices("inner", "keep-inner", "inner-sum", "inner-parallel"));
    family("order", POLLY, choices("from", "reschedule", "stock", "stripmine"));
    List<Action> tiles = new ArrayList<>();
    for (int size : new int[] {16, 64, 4}) {
      tiles.add(action("polly-rows-" + size, List.of(choice("tile", size))));
    }
    for (int size : new int[] {32, 64, 16}) {
      // The innermost loop must pay for its start, so its tile is the longest.
      List<Step> steps = List.of(choice("tile", size), choice("inner-tile", 8 * size));
      tiles.add(action("polly-tile-" + size, steps));
    }
    family("tile", POLLY, tiles);
    family("fusion", POLLY, choices("fuse", "fuse", "fuse-all"));
    family("version", "", List.of(action("version", List.of(run("milestone-version-loops")))));
    String split = "milestone-split-loops,function-simplification<O3>";
    family("split", "", List.of(action("split", List.of(run(split)))));
    List<Action> hints = new ArrayList<>();
    for (String hint : Sites.SPEED_HINTS) {
      hints.add(action(hint, Sites.hinted(hint, 0)));
    }
    family("hint", "", hints);
  }

  public static List<Action> all() {
    return List.copyOf(ALL.actions.values());
  }

  /**
   * Every action belongs to one, and the likeliest gains come first in each. Actions run in their
   * recipe's order, which should be that of their families: see {@link #with}.
   */
  public static List<Family> families() {
    return List.copyOf(ALL.families);
  }

  /** Complete recipes to try first: the most often useful, and the most unlike, lead. */
  public static List<Recipe> openings() {
    List<Recipe> recipes = new ArrayList<>();
    for (String recipe :
        List.of(
            "polly polly-jam-4x2 version",
            "polly polly-jam-8 polly-keep-inner polly-reschedule version",
            "version split",
            "polly polly-jam-4x4 polly-inner-sum version",
            "polly polly-jam-4 polly-keep-inner polly-fuse-all version",
            "polly polly-jam-4x2 polly-reschedule polly-rows-64 version",
            "polly polly-reschedule polly-rows-16 interleave-4",
            "interleave-4",
            "polly polly-jam-8 polly-fuse version",
            "polly version split",
            "polly polly-jam-16 polly-inner-sum version",
            "unroll-4",
            "polly polly-stripmine polly-tile-32",
            "version split vectorise-4",
            "polly polly-jam-2 version")) {
      recipes.add(Recipe.parse(recipe));
    }
    return recipes;
  }

  /** The hints that {@link Sites#onLoop} can also put on one loop. */
  public static List<String> hints() {
    return Sites.SPEED_HINTS;
  }

  /**
   * The recipe with this action of the family in place of any other, or for null with none. What
   * the action requires is added, what has lost its requirement goes, and the loop actions come
   * first, in the order of their families.
   */
  public static Recipe with(Recipe recipe, Family family, @Nullable String action) {
    List<String> wanted = new ArrayList<>(recipe.actions());
    wanted.removeAll(family.actions());
    if (action != null) {
      wanted.addAll(List.of(action, family.requires()));
    }
    List<String> names = new ArrayList<>();
    for (Family each : ALL.families) {
      for (String name : each.actions()) {
        if (wanted.contains(name)
            && (each.requires().isEmpty() || names.contains(each.requires()))) {
          names.add(name);
        }
      }
    }
    for (String name : wanted) {
      if (!name.isEmpty() && !ALL.actions.containsKey(name)) {
        names.add(name);
      }
    }
    return new Recipe(names);
  }

  /** Whether the recipe restructures loops. */
  public static boolean isIn(Recipe recipe) {
    return !Collections.disjoint(recipe.actions(), ALL.actions.keySet());
  }

  static @Nullable Action named(String name) {
    return ALL.actions.get(name);
  }

  /**
   * Until inlining is over, values stay in their arrays, since a scalar ties its loops in place.
   * The simplification that follows Polly makes up for that.
   */
  private static List<Action> polly() {
    return List.of(
        action(
            POLLY,
            List.of(
                run(NESTS),
                new Step(Verb.SET, INLINER, "disable-licm-promotion=true", 0),
                // The new loops would have no counts, and be taken for cold.
                CountingActions.SKIP_PROFILE,
                new Step(Verb.SKIP, INLINER, "GVNPass", 0),
                // A distributed loop could become a call that stock does not import.
                new Step(Verb.SET, Step.Point.START, "disable-loop-idiom-all=true", 0),
                run("function-simplification<O3>,milestone-review-parallel-loops"))));
  }

  /** Numbered from 1, as the enums in native/NestRequest.h are after their defaults. */
  private static List<Action> choices(String setting, String... names) {
    List<Action> made = new ArrayList<>();
    for (String name : names) {
      made.add(action(POLLY + "-" + name, List.of(choice(setting, made.size() + 1))));
    }
    return made;
  }

  private static Step choice(String setting, int value) {
    return new Step(Verb.SET, VECTORISER, NESTS + "-" + setting, value);
  }

  private static Step run(String pipeline) {
    return new Step(Verb.RUN, VECTORISER, pipeline, 0);
  }

  private static Action action(String name, List<Step> steps) {
    return new Action(name, Kind.IR, Needs.LOOP, steps);
  }

  private void family(String name, String requires, List<Action> members) {
    List<String> names = new ArrayList<>();
    for (Action member : members) {
      actions.put(member.name(), member);
      names.add(member.name());
    }
    families.add(new Family(name, requires, List.copyOf(names)));
  }
}
