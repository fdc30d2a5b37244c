package dev.milestone.core.search;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Draws each function's recipes from the book, without repeats. */
public record RandomProposer(RecipeBook book, long seed) implements Proposer {
  @Override
  public List<Recipe> functionRecipes(Scoreboard board) {
    Random random = new Random(seed);
    List<Recipe> order = new ArrayList<>(book.functionRecipes());
    List<Recipe> recipes = new ArrayList<>();
    for (int function = 0; function < board.functions(); function++) {
      Collections.shuffle(order, random);
      recipes.add(order.get(board.rounds() % order.size()));
    }
    return recipes;
  }

  @Override
  public Recipe moduleRecipe() {
    return book.moduleRecipes().get(new Random(seed).nextInt(book.moduleRecipes().size()));
  }
}
