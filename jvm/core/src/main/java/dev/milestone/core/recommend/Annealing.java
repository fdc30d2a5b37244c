package dev.milestone.core.recommend;

import dev.milestone.core.options.SearchOptions;
import dev.milestone.core.options.SearchOptions.Cooling;
import dev.milestone.core.plan.Recipe;
import java.util.Random;

/** The walk of Protean's simulated annealing. StrictMath keeps it the same on every machine. */
final class Annealing {
  private static final double LAST_TEMPERATURE = 1;

  private final SearchOptions options;
  private final int iterations;
  private Recipe current;
  private double currentCost;

  Annealing(SearchOptions options, int iterations, Recipe start, double startCost) {
    this.options = options;
    this.iterations = iterations;
    current = start;
    currentCost = startCost;
  }

  Recipe current() {
    return current;
  }

  /** Falls from the maximum at iteration 0 to 1 at the last. A maximum below 1 stays as it is. */
  double temperature(int iteration) {
    double first = options.maxTemperature();
    if (first <= LAST_TEMPERATURE) {
      return first;
    }
    double progress = Math.min(1, (double) iteration / Math.max(1, iterations - 1));
    return options.cooling() == Cooling.GEOMETRIC
        ? first * StrictMath.pow(LAST_TEMPERATURE / first, progress)
        : first + (LAST_TEMPERATURE - first) * progress;
  }

  /**
   * Moves to a recipe that is cheaper, and to any other with the chance exp(-rise / temperature).
   * At a temperature of 0, a tie goes to the shorter recipe.
   */
  void offer(Recipe recipe, double cost, double temperature, Random random) {
    boolean moves;
    if (cost < currentCost || recipe.equals(current)) {
      moves = true;
    } else if (cost == currentCost) {
      moves = temperature > 0 || recipe.actions().size() < current.actions().size();
    } else {
      moves = random.nextDouble() < StrictMath.exp((currentCost - cost) / temperature);
    }
    if (moves) {
      current = recipe;
      currentCost = cost;
    }
  }
}
