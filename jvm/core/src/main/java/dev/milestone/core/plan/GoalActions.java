package dev.milestone.core.plan;

import static dev.milestone.core.plan.Step.Point.INLINER;
import static dev.milestone.core.plan.Step.Point.LAST;
import static dev.milestone.core.plan.Step.Point.OPTIMISER;
import static dev.milestone.core.plan.Step.Point.START;
import static dev.milestone.core.plan.Step.Point.VECTORISER;

import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Step.Point;
import dev.milestone.core.plan.Step.Verb;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The actions that carry out annotations. They follow from the source alone, so no search proposes
 * one, and none is taken from a plan that was measured on other source. The texts of their steps
 * mirror native/Annotations.h.
 */
public final class GoalActions {
  private static final String PREFIX = "goal-";

  /** For the module: no function with a goal is inlined into one with another. */
  public static final String APART = "goal-apart";

  /** For the module: an annotation no longer keeps its function alive and its address taken. */
  public static final String DROP_ANNOTATIONS = "goal-drop-annotations";

  /** The function's annotation stays listed, as in stock. */
  public static final String KEEP_ANNOTATION = "goal-keep-annotation";

  /** The module's recipe sets no attribute of this function. */
  public static final String KEEP_MARKS = "goal-keep-marks";

  /** Marks the function as -Oz does. */
  public static final String SIZE = "goal-size";

  /** Takes the marks of -Os and -Oz away. */
  public static final String SPEED = "goal-speed";

  /** The threshold of -O3. */
  public static final String INLINE = "goal-inline";

  /** The simplification of -O3, which also rotates, unswitches and fully unrolls loops. */
  public static final String SIMPLIFY = "goal-simplify";

  /** Vectorises loops, which stock's pass does only on request under -Oz. */
  public static final String VECTORISE = "goal-vectorise";

  /** Lets stock's unroller go as far as at -O3. */
  public static final String UNROLL = "goal-unroll";

  /** {@link #SIMPLIFY} after stock's last pass, and with the marks gone only by then. */
  public static final String SIMPLIFY_LAST = "goal-simplify-last";

  /** {@link #VECTORISE} there, with the cleaning that no pass of stock's is left for. */
  public static final String VECTORISE_LAST = "goal-vectorise-last";

  /** Vectorises straight-line code there. */
  public static final String SLP_LAST = "goal-slp-last";

  /** Unrolls there. */
  public static final String UNROLL_LAST = "goal-unroll-last";

  private static final String SIMPLIFICATION = "function-simplification<O3>";
  private static final String VECTORISATION =
      "loop(loop-rotate<header-duplication>,loop-deletion),loop-vectorize";
  private static final String CLEANING = "instcombine<no-verify-fixpoint>,simplifycfg";

  private GoalActions() {}

  static @Nullable Action named(String name) {
    return switch (name) {
      case APART -> action(name, Kind.MODULE, run(INLINER, "milestone-keep-apart"));
      case DROP_ANNOTATIONS -> action(name, Kind.MODULE, run(START, "milestone-drop-annotations"));
      case KEEP_ANNOTATION -> action(name, Kind.IR, new Step(Verb.KEEP, START, "annotation", 0));
      case KEEP_MARKS -> action(name, Kind.IR, new Step(Verb.KEEP, START, "marks", 0));
      case SIZE ->
          action(name, Kind.IR, set("optsize"), set("minsize"), set("milestone-goal=size"));
      case SPEED ->
          action(
              name,
              Kind.IR,
              remove(START, "minsize"),
              remove(START, "optsize"),
              set("milestone-goal=speed"));
      case INLINE -> action(name, Kind.INLINING, new Step(Verb.INLINE_THRESHOLD, INLINER, "", 250));
      case SIMPLIFY -> action(name, Kind.IR, run(OPTIMISER, SIMPLIFICATION));
      case VECTORISE -> action(name, Kind.IR, run(VECTORISER, VECTORISATION));
      case UNROLL ->
          action(name, Kind.IR, new Step(Verb.SET, START, "unroll-threshold-default=300", 0));
      case SIMPLIFY_LAST ->
          action(
              name,
              Kind.IR,
              remove(LAST, "minsize"),
              remove(LAST, "optsize"),
              run(LAST, SIMPLIFICATION));
      case VECTORISE_LAST -> action(name, Kind.IR, run(LAST, VECTORISATION + "," + CLEANING));
      case SLP_LAST -> action(name, Kind.IR, run(LAST, "slp-vectorizer,vector-combine"));
      case UNROLL_LAST ->
          action(
              name,
              Kind.IR,
              run(LAST, "loop-unroll<O3>,sroa,loop-mssa(licm<allowspeculation>)," + CLEANING));
      default -> null;
    };
  }

  /** The recipe without any of these actions. */
  public static Recipe without(Recipe recipe) {
    List<String> kept = new ArrayList<>();
    for (String action : recipe.actions()) {
      if (!action.startsWith(PREFIX)) {
        kept.add(action);
      }
    }
    return new Recipe(kept);
  }

  private static Action action(String name, Kind kind, Step... steps) {
    return new Action(name, kind, List.of(steps));
  }

  private static Step run(Point point, String pipeline) {
    return new Step(Verb.RUN, point, pipeline, 0);
  }

  private static Step set(String attribute) {
    return new Step(Verb.SET_ATTRIBUTE, START, attribute, 0);
  }

  private static Step remove(Point point, String attribute) {
    return new Step(Verb.REMOVE_ATTRIBUTE, point, attribute, 0);
  }
}
