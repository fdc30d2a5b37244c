package dev.milestone.core.recommend;

import dev.milestone.core.options.SearchOptions;
import dev.milestone.core.plan.Recipe;

/**
 * A search over the recipes of one subject, a function or a module, that its caller drives.
 *
 * <pre>{@code
 * for (int i = 0; i < iterations && !recommender.isSettled(); i++) {
 *   Recipe recipe = recommender.next();
 *   recommender.tell(recipe, cost(recipe));
 * }
 * }</pre>
 *
 * <p>A cost is in hundredths of a percent of the subject's stock size. Lower is better, only
 * differences count, and a rejected recipe costs positive infinity. The same seed and the same
 * calls give the same answers, on any thread; recommenders share nothing.
 */
public interface Recommender {
  /**
   * Starts a search.
   *
   * @param start where the search stands; it is not part of the initial sample
   * @param iterations how many calls of {@link #tell} the cooling is spread over
   */
  static Recommender of(
      SearchOptions options,
      RecipeSpace space,
      Recipe start,
      double startCost,
      int iterations,
      long seed) {
    return new RecipeSearch(options, space, start, startCost, iterations, seed);
  }

  /** The recipe to try next: one that was not told yet, unless none can be found. */
  Recipe next();

  /**
   * Ends an iteration. The recipe need not come from {@link #next}, and counts towards the initial
   * sample either way. If it was told before, the new cost replaces the old.
   */
  void tell(Recipe tried, double cost);

  /**
   * Whether the last {@code patience} iterations brought no lower cost, or recipes have stopped
   * making any difference.
   */
  boolean isSettled();
}
