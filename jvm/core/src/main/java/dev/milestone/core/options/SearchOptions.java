package dev.milestone.core.options;

import static java.util.Objects.requireNonNullElse;

import java.util.List;

/**
 * How {@code effort=max} searches.
 *
 * @param maxTemperature in hundredths of a percent of the subject's stock size; it cools to 1
 * @param initialSample how many recipes are tried before the search follows their costs
 * @param mutationRate the chance that a child is mutated, once
 * @param crossoverRate the chance that a child mixes two parents, rather than copying one
 * @param patience how many iterations in a row may leave the best result unchanged
 * @param recipeLength the most actions in a recipe
 */
public record SearchOptions(
    Space space,
    Method method,
    Cooling cooling,
    double maxTemperature,
    int initialSample,
    int population,
    double mutationRate,
    double crossoverRate,
    Crossover crossover,
    Mutation mutation,
    int patience,
    int recipeLength) {
  /** The defaults of {@code effort=max}. */
  public static final SearchOptions DEFAULTS =
      new SearchOptions(
          Space.ACTIONS,
          Method.ANNEALING,
          Cooling.GEOMETRIC,
          /* maxTemperature= */ 5,
          /* initialSample= */ 6,
          /* population= */ 10,
          /* mutationRate= */ 0.3,
          /* crossoverRate= */ 0.95,
          Crossover.UNIFORM,
          Mutation.FLIP_ONE,
          /* patience= */ 80,
          /* recipeLength= */ 40);

  /** The settings of the Protean paper. */
  public static final SearchOptions PROTEAN =
      new SearchOptions(
          Space.SUBSEQUENCES,
          Method.BOTH,
          Cooling.GEOMETRIC,
          /* maxTemperature= */ 100,
          /* initialSample= */ 20,
          /* population= */ 10,
          /* mutationRate= */ 0.05,
          /* crossoverRate= */ 0.95,
          Crossover.SINGLE_POINT,
          Mutation.FLIP_ONE,
          /* patience= */ 100,
          /* recipeLength= */ 5);

  static final int PROTEAN_ITERATIONS = 100;

  static final List<String> NAMES =
      List.of(
          "preset",
          "search",
          "cooling",
          "max-temperature",
          "initial-sample",
          "population",
          "mutation-rate",
          "crossover-rate",
          "crossover",
          "mutation",
          "patience",
          "recipe-length");

  /** What recipes are made of. */
  public enum Space {
    /** The catalogue's actions, which change the stock pipeline. */
    ACTIONS,
    /** Protean's subsequences, which replace it for the whole module. */
    SUBSEQUENCES
  }

  /** Where the next recipe comes from, once the initial sample is in. */
  public enum Method {
    ANNEALING,
    GENETIC,
    BOTH
  }

  /** How the temperature falls: by a constant factor, or by a constant step. */
  public enum Cooling {
    GEOMETRIC,
    LINEAR
  }

  /** Which of its places a child takes from the second parent. */
  public enum Crossover {
    SINGLE_POINT,
    DOUBLE_POINT,
    UNIFORM
  }

  /** Puts a random action in one place, or exchanges two places. */
  public enum Mutation {
    FLIP_ONE,
    SWAP_TWO
  }

  public SearchOptions withPatience(int iterations) {
    return new SearchOptions(
        space,
        method,
        cooling,
        maxTemperature,
        initialSample,
        population,
        mutationRate,
        crossoverRate,
        crossover,
        mutation,
        iterations,
        recipeLength);
  }

  /** These settings in the given space, overridden by those that the user named. */
  SearchOptions overriddenBy(OptionValues values, Space space) {
    // A setting of the genetic recommender would be lost on annealing alone.
    boolean breeds = false;
    for (String name :
        List.of("population", "mutation-rate", "crossover-rate", "crossover", "mutation")) {
      breeds |= values.has(name);
    }
    return new SearchOptions(
        space,
        values.choice("search", Method.values(), breeds ? Method.BOTH : method),
        values.choice("cooling", Cooling.values(), cooling),
        requireNonNullElse(
            values.decimal("max-temperature", 0, 1e6, "a number from 0 to 1000000"),
            maxTemperature),
        (int) values.integer("initial-sample", 0, Options.ITERATION_LIMIT, initialSample),
        (int) values.integer("population", 2, 1000, population),
        rate(values, "mutation-rate", mutationRate),
        rate(values, "crossover-rate", crossoverRate),
        values.choice("crossover", Crossover.values(), crossover),
        values.choice("mutation", Mutation.values(), mutation),
        (int) values.integer("patience", 1, Options.ITERATION_LIMIT, patience),
        (int) values.integer("recipe-length", 1, 64, recipeLength));
  }

  private static double rate(OptionValues values, String name, double fallback) {
    return requireNonNullElse(values.decimal(name, 0, 1, "a number from 0 to 1"), fallback);
  }
}
