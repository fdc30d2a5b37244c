package dev.milestone.core.search;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Follows another proposer for the first rounds, then climbs: each function's best recipe so far
 * gains or loses a few actions.
 */
public record ClimbingProposer(Proposer first, int firstRounds, long seed) implements Proposer {
  @Override
  public List<Recipe> functionRecipes(Scoreboard board) {
    if (board.rounds() < firstRounds) {
      return first.functionRecipes(board);
    }
    List<Action> actions = Catalogue.functionActions();
    Random random = new Random(new Random(seed).nextLong() * (board.rounds() + 1));
    List<Recipe> recipes = new ArrayList<>();
    for (int function = 0; function < board.functions(); function++) {
      List<String> names = new ArrayList<>(board.bestRecipe(function).actions());
      if (!names.isEmpty() && random.nextInt(3) == 0) {
        names.remove(random.nextInt(names.size()));
      }
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        String name = actions.get(random.nextInt(actions.size())).name();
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
