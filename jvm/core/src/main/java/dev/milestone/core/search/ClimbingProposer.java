package dev.milestone.core.search;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Follows another proposer for the first rounds, then climbs: each function's best recipe so far
 * gains or loses a few actions. They are drawn from the book, which holds only actions that have
 * shown a gain, and the more often the more of its recipes use them.
 */
public record ClimbingProposer(Proposer first, int firstRounds, RecipeBook book, long seed)
    implements Proposer {
  @Override
  public List<Recipe> functionRecipes(Scoreboard board) {
    if (board.rounds() < firstRounds) {
      return first.functionRecipes(board);
    }
    List<String> actions = new ArrayList<>();
    for (Recipe recipe : book.functionRecipes()) {
      actions.addAll(recipe.actions());
    }
    Random random = new Random(new Random(seed).nextLong() * (board.rounds() + 1));
    List<Recipe> recipes = new ArrayList<>();
    for (int function = 0; function < board.functions(); function++) {
      List<String> names = new ArrayList<>(board.bestRecipe(function).actions());
      if (!names.isEmpty() && random.nextInt(3) == 0) {
        names.remove(random.nextInt(names.size()));
      }
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        String name = actions.get(random.nextInt(actions.size()));
        if (!names.remove(name)) {
          names.add(name);
        }
      }
      recipes.add(new Recipe(names));
    }
    return recipes;
  }

  @Override
  public List<Recipe> firstChoices(Scoreboard board) {
    return first.firstChoices(board);
  }

  @Override
  public Recipe moduleRecipe() {
    return first.moduleRecipe();
  }
}
