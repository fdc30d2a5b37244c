package dev.milestone.core.search;

import static dev.milestone.core.plan.GoalActions.INLINE;
import static dev.milestone.core.plan.GoalActions.SIMPLIFY;
import static dev.milestone.core.plan.GoalActions.SIMPLIFY_LAST;
import static dev.milestone.core.plan.GoalActions.SIZE;
import static dev.milestone.core.plan.GoalActions.SLP_LAST;
import static dev.milestone.core.plan.GoalActions.SPEED;
import static dev.milestone.core.plan.GoalActions.UNROLL;
import static dev.milestone.core.plan.GoalActions.UNROLL_LAST;
import static dev.milestone.core.plan.GoalActions.VECTORISE;
import static dev.milestone.core.plan.GoalActions.VECTORISE_LAST;

import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One function's own objective, the way to pursue it, and how much of that the limits allow. */
public final class Wish {
  /** What a compile can do about an objective. */
  public enum Way {
    /** The module's search for size serves it. */
    AS_THE_REST,
    /** A search for size of its own. */
    SIZE,
    /** Stock's passes for speed, with no prediction. */
    SPEED,
    /** The models choose. */
    FORECAST
  }

  public final String function;
  public final Objective objective;
  public final Way way;

  /** Recipes from the one that is wanted to the least. After them comes stock. */
  private final List<Recipe> rungs;

  private int rung;
  private @Nullable String objection;

  /**
   * @param forecasts whether the models can judge this compile's time
   * @param introspects whether a change before stock's last pass could show in the program
   */
  Wish(
      Host host,
      Outline.Function code,
      Objective objective,
      Goal rest,
      boolean forecasts,
      boolean introspects) {
    function = code.name();
    this.objective = objective;
    boolean isLink = host.facts().isLinker();
    boolean isMarked = code.has(Outline.OPTSIZE | Outline.MINSIZE);
    if (!objective.isSize() && forecasts && !isMarked) {
      way = Way.FORECAST;
    } else if (objective.size() < 0.5) {
      way = Way.SPEED;
    } else {
      way = rest.isSizeAlone() && (isMarked || !isLink) ? Way.AS_THE_REST : Way.SIZE;
    }
    if (way == Way.AS_THE_REST) {
      rungs = List.of();
    } else if (way == Way.SIZE) {
      rungs = introspects ? List.of() : List.of(recipe(SIZE));
    } else if (isMarked || (host.sizeLevel() > 0 && !isLink)) {
      rungs = speedPasses(host.facts(), introspects);
    } else {
      boolean isAlike = objective.toString().equals(rest.objective().toString());
      rungs = isAlike || introspects ? List.of() : List.of(recipe(SPEED));
    }
  }

  /** Inlining, unrolling and vectors are what takes stack, so the second rung does without. */
  private static List<Recipe> speedPasses(HostFacts facts, boolean introspects) {
    if (introspects) {
      return List.of(
          allowed(facts, SIMPLIFY_LAST, VECTORISE_LAST, SLP_LAST, UNROLL_LAST),
          recipe(SIMPLIFY_LAST));
    }
    // A link's pipeline has no place for a recipe's passes but at its ends.
    return List.of(
        facts.isLinker()
            ? recipe(SPEED, INLINE, SIMPLIFY_LAST, VECTORISE_LAST, SLP_LAST, UNROLL_LAST)
            : allowed(facts, SPEED, INLINE, SIMPLIFY, VECTORISE, UNROLL),
        recipe(SPEED, SIMPLIFY, "no-loop-vectoriser", "no-late-unrolling"));
  }

  /** Without what a flag of clang's turns off. Flags against inlining leave marks in the IR. */
  private static Recipe allowed(HostFacts facts, String... wanted) {
    List<String> actions = new ArrayList<>(List.of(wanted));
    if (!facts.mayVectoriseLoops()) {
      actions.removeAll(List.of(VECTORISE, VECTORISE_LAST));
    }
    if (!facts.mayPackScalars()) {
      actions.remove(SLP_LAST);
    }
    if (facts.clangArguments().contains("-fno-unroll-loops")) {
      actions.removeAll(List.of(UNROLL, UNROLL_LAST));
    }
    return new Recipe(actions);
  }

  private static Recipe recipe(String... actions) {
    return new Recipe(List.of(actions));
  }

  public Recipe recipe() {
    return rung < rungs.size() ? rungs.get(rung) : Recipe.STOCK;
  }

  /** Why it has less than the recipe that was wanted, if so. */
  public @Nullable String objection() {
    return objection;
  }

  /** Returns whether there was anything left to give up. */
  boolean settleForLess(String cause) {
    if (rung == rungs.size()) {
      return false;
    }
    rung++;
    objection = cause;
    return true;
  }
}
