package dev.milestone.core.search;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.util.Collections;
import java.util.List;

/** Tries the book's recipes in their greedy order, the same on every function. */
public record FixedListProposer(RecipeBook book) implements Proposer {
  @Override
  public List<Recipe> functionRecipes(Scoreboard board) {
    List<Recipe> recipes = book.functionRecipes();
    return Collections.nCopies(board.functions(), recipes.get(board.rounds() % recipes.size()));
  }

  @Override
  public Recipe moduleRecipe() {
    return book.moduleRecipes().get(0);
  }
}
