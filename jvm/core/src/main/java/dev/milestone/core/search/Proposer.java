package dev.milestone.core.search;

import dev.milestone.core.plan.Recipe;
import java.util.List;

/** Says what to try next on one module. The same rounds always lead to the same answers. */
public interface Proposer {
  /** The recipe to try in the next round, for each function of the scoreboard. */
  List<Recipe> functionRecipes(Scoreboard board);

  /**
   * The recipe for each function when there is one evaluation in all. No function can then fall
   * back to stock, so a sure gain is worth more than a long shot.
   */
  default List<Recipe> firstChoices(Scoreboard board) {
    return functionRecipes(board);
  }

  /** The bytes that it expects the next round to save on each function. By default, all. */
  default float[] expectedBytes(Scoreboard board) {
    float[] bytes = new float[board.functions()];
    for (int function = 0; function < bytes.length; function++) {
      bytes[function] = board.bestBytes(function);
    }
    return bytes;
  }

  /** The recipe for the module as a whole. */
  Recipe moduleRecipe();
}
