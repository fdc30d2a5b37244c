package dev.milestone.core.recommend;

import dev.milestone.core.plan.Recipe;
import java.util.List;
import java.util.Random;

/** The recipes that one subject may take. All its chance must come from the given generator. */
public interface RecipeSpace {
  /** Any recipe. */
  Recipe sample(Random random);

  /** A recipe that differs a little from this one. */
  Recipe neighbour(Recipe recipe, Random random);

  /** One action, for the mutation FlipOne. */
  String action(Random random);

  /**
   * Makes a valid recipe of what crossover or mutation gave, which may be empty: bounded in length,
   * free of conflicts, and in canonical order where the order is immaterial.
   */
  Recipe repair(List<String> actions);
}
