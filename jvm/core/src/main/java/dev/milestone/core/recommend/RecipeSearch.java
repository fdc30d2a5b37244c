package dev.milestone.core.recommend;

import dev.milestone.core.options.SearchOptions;
import dev.milestone.core.options.SearchOptions.Method;
import dev.milestone.core.plan.Recipe;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Protean's recommender system: an initial sample, then annealing, breeding, or each in turn. Both
 * learn every cost, so annealing refines the children and its finds become parents.
 */
final class RecipeSearch implements Recommender {
  /** How often each source is asked for a recipe that is new. */
  private static final int DRAWS = 12;

  /** So many recipes in a row that cost just what the best does show that the code stands still. */
  private static final int STANDSTILL = 20;

  private final SearchOptions options;
  private final RecipeSpace space;
  private final Random random;

  /** Hashes, since thousands of searches run side by side. A clash only passes a recipe over. */
  private final Set<Integer> told = new HashSet<>();

  private final Annealing annealing;
  private final @Nullable Population population;
  private double lowestCost;
  private int iteration;
  private int unchanged;
  private int still;

  RecipeSearch(
      SearchOptions options,
      RecipeSpace space,
      Recipe start,
      double startCost,
      int iterations,
      long seed) {
    this.options = options;
    this.space = space;
    // Random's first draws are alike for seeds that are close, as those of two functions may be.
    random = new Random(new SplittableRandom(seed).nextLong());
    annealing = new Annealing(options, iterations, start, startCost);
    population = options.method() == Method.ANNEALING ? null : new Population(options, space);
    if (population != null) {
      population.admit(start, startCost);
    }
    told.add(start.hashCode());
    lowestCost = startCost;
  }

  @Override
  public Recipe next() {
    Recipe recipe = null;
    if (!isSampling()) {
      boolean alone = options.method() == Method.GENETIC;
      if (population != null && (alone || (iteration - options.initialSample()) % 2 == 0)) {
        recipe = newChild(population);
      }
      if (recipe == null && !alone) {
        recipe = newNeighbour();
      }
    }
    return recipe != null ? recipe : sample();
  }

  private boolean isSampling() {
    return iteration < options.initialSample();
  }

  private @Nullable Recipe newChild(Population parents) {
    for (int draw = 0; draw < DRAWS && !parents.isEmpty(); draw++) {
      // Parents that have grown alike only give something new by mutation.
      boolean stale = draw >= DRAWS / 2 && options.mutationRate() > 0;
      Recipe child = parents.breed(stale ? 1 : options.mutationRate(), random);
      if (!told.contains(child.hashCode())) {
        return child;
      }
    }
    return null;
  }

  private @Nullable Recipe newNeighbour() {
    Recipe recipe = annealing.current();
    for (int draw = 0; draw < DRAWS; draw++) {
      // Once the nearest seem used up, walk on from the last of them.
      recipe = space.neighbour(draw < DRAWS / 2 ? annealing.current() : recipe, random);
      if (!told.contains(recipe.hashCode())) {
        return recipe;
      }
    }
    return null;
  }

  private Recipe sample() {
    Recipe recipe = space.sample(random);
    for (int draw = 1; draw < DRAWS && told.contains(recipe.hashCode()); draw++) {
      recipe = space.sample(random);
    }
    return recipe;
  }

  @Override
  public void tell(Recipe tried, double cost) {
    if (Double.isNaN(cost)) {
      throw new IllegalArgumentException("the cost of '" + tried + "' is not a number");
    }
    // At a temperature of 0 the walk ends the sample on its best recipe.
    annealing.offer(tried, cost, isSampling() ? 0 : annealing.temperature(iteration), random);
    if (population != null) {
      population.admit(tried, cost);
    }
    told.add(tried.hashCode());
    unchanged = cost < lowestCost ? 0 : unchanged + 1;
    still = cost == lowestCost && Double.isFinite(cost) ? still + 1 : 0;
    lowestCost = Math.min(lowestCost, cost);
    iteration++;
  }

  @Override
  public boolean isSettled() {
    return unchanged >= options.patience() || still >= STANDSTILL;
  }
}
