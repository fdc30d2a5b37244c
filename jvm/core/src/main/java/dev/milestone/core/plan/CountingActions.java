package dev.milestone.core.plan;

import static dev.milestone.core.plan.Step.Point.LAST;
import static dev.milestone.core.plan.Step.Point.OPTIMISER;
import static dev.milestone.core.plan.Step.Point.START;

import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Step.Verb;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Actions that make a program count what it does, and one that optimises by such counts. They need
 * a run, so no search draws them from the {@link Catalogue}'s lists.
 */
public final class CountingActions {
  /** Gives {@link Plan#counts} to the optimiser as a profile, unless the user gave one. */
  public static final String USE_PROFILE = "use-profile";

  /** For a function: leaves it out of its module's profile. */
  public static final String NO_PROFILE = "no-profile";

  /** What native/UseProfile.cpp looks for in a function's recipe. */
  static final Step SKIP_PROFILE = new Step(Verb.SKIP, START, USE_PROFILE, 0);

  private static final String COUNT_BRANCHES = "count-branches";
  private static final String COUNT_WORK = "count-work";

  private CountingActions() {}

  /**
   * Counts what {@link #USE_PROFILE} needs, before all else in the plan.
   *
   * @param tag a number from 0, under which the module's counts are read back
   */
  public static String countBranches(int tag) {
    return COUNT_BRANCHES + Sites.MARK + tag;
  }

  /** Counts instructions and memory traffic, after all the plan's IR passes. */
  public static String countWork(int tag) {
    return COUNT_WORK + Sites.MARK + tag;
  }

  static @Nullable Action named(String name) {
    if (name.equals(USE_PROFILE)) {
      return action(
          name, new Step(Verb.COUNT, START, "use", 0), new Step(Verb.COUNT, OPTIMISER, "spent", 0));
    }
    if (name.equals(NO_PROFILE)) {
      return new Action(name, Kind.IR, List.of(SKIP_PROFILE));
    }
    int mark = name.indexOf(Sites.MARK);
    String verb = mark < 0 ? name : name.substring(0, mark);
    if (!verb.equals(COUNT_BRANCHES) && !verb.equals(COUNT_WORK)) {
      return null;
    }
    try {
      int tag = mark < 0 ? 0 : Integer.parseInt(name.substring(mark + 1));
      return verb.equals(COUNT_WORK)
          ? action(name, new Step(Verb.COUNT, LAST, "work", tag))
          : action(name, new Step(Verb.COUNT, START, "branches", tag));
    } catch (NumberFormatException noTag) {
      return null;
    }
  }

  private static Action action(String name, Step... steps) {
    return new Action(name, Kind.MODULE, List.of(steps));
  }
}
