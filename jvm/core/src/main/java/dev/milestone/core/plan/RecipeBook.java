package dev.milestone.core.plan;

import java.io.Serializable;
import java.util.List;

/**
 * The recipes that a policy chooses among. Each list is in greedy order: its first n recipes are
 * the best fixed list of that length on the training projects. Only the module list holds stock.
 */
public record RecipeBook(List<Recipe> functionRecipes, List<Recipe> moduleRecipes)
    implements Serializable {
  public RecipeBook {
    functionRecipes = List.copyOf(functionRecipes);
    moduleRecipes = List.copyOf(moduleRecipes);
  }
}
