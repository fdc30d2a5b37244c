package dev.milestone.lab.differential;

import dev.milestone.core.host.Outline;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.LoopActions.Family;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.core.plan.Sites;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.learn.SeedBook;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * Plans of the actions that a search for speed takes, fenced in as its own are.
 *
 * @param scorer knows the fences
 */
record SpeedPlans(SizeScorer scorer, Outline outline, RandomGenerator random) {
  private static final int MOST_SITES = 6;

  Plan next() {
    Map<String, Recipe> recipes = new HashMap<>();
    // With one recipe for all, a function still has it when another is inlined into it.
    Recipe shared = random.nextBoolean() ? recipe() : null;
    for (Outline.Function function : outline.functions()) {
      recipes.put(function.name(), shared == null ? recipe() : shared);
    }
    return scorer.fenced(new Plan(Recipe.STOCK, recipes));
  }

  /** One in three is from the book that the plugin applies with no run to check it. */
  private Recipe recipe() {
    if (random.nextInt(3) == 0) {
      return any(any(List.of(SeedBook.all(), SeedBook.forNests(), SeedBook.forScalarCode())));
    }
    Recipe recipe = random.nextBoolean() ? any(LoopActions.openings()) : Recipe.STOCK;
    for (Family family : LoopActions.families()) {
      if (random.nextInt(3) == 0) {
        recipe = LoopActions.with(recipe, family, any(family.actions()));
      }
    }
    if (random.nextInt(4) == 0) {
      String hint = Sites.onLoop(any(LoopActions.hints()), 1 + random.nextInt(MOST_SITES));
      recipe = recipe.plus(Recipe.parse(hint));
    }
    recipe = plusSome(recipe, ScalarActions.all());
    return plusSome(recipe, Catalogue.functionActions());
  }

  private Recipe plusSome(Recipe recipe, List<Action> actions) {
    Recipe longer = recipe;
    for (int left = random.nextBoolean() ? 0 : 1 + random.nextInt(4); left > 0; left--) {
      longer = longer.plus(Recipe.parse(any(actions).name()));
    }
    return longer;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
