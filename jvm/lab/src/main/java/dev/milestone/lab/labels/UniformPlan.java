package dev.milestone.lab.labels;

import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.SizeScorer;
import java.io.Serializable;
import java.util.Collections;

/** A plan that gives every function the same recipe, so that it means the same for any unit. */
public record UniformPlan(Recipe module, Recipe function) implements Serializable {
  public static UniformPlan ofModule(Recipe recipe) {
    return new UniformPlan(recipe, Recipe.STOCK);
  }

  public static UniformPlan ofFunctions(Recipe recipe) {
    return new UniformPlan(Recipe.STOCK, recipe);
  }

  Plan forUnit(SizeScorer scorer) {
    return scorer.plan(
        module, Collections.nCopies(scorer.baseline().functionBytes().length, function));
  }
}
