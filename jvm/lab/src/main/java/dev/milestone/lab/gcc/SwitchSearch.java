package dev.milestone.lab.gcc;

import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.options.Options;
import dev.milestone.core.options.SearchOptions;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recommend.Recommender;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;

/**
 * The search for one file's smallest object: the catalogue's openings, and then the plugin's own
 * {@link Recommender}. A longer search with the same seed compiles nothing twice.
 */
public final class SwitchSearch {
  /** A file gets too few evaluations to make up for a step uphill. */
  private static final SearchOptions CLIMBING =
      Options.parse("initial-sample=0;max-temperature=0").search();

  private final GccFile file;
  private final Map<Recipe, Double> costs = new HashMap<>();

  public SwitchSearch(GccFile file) {
    this.file = file;
    costs.put(Recipe.STOCK, cost(file.stock()));
  }

  /** The smallest recipe that keeps the limits, which may be stock, or the best by the deadline. */
  public Recipe smallest(int evaluations, long seed, Instant deadline) throws IOException {
    SwitchSpace space = new SwitchSpace(file);
    Recipe best = Recipe.STOCK;
    if (space.isEmpty() || file.stock().measurement().functions().isEmpty()) {
      return best;
    }
    Recommender recommender =
        Recommender.of(CLIMBING, space, best, costOf(best), evaluations, seed);
    Iterator<Recipe> openings = Switches.openingsForSize().iterator();
    for (int left = evaluations;
        left > 0 && !recommender.isSettled() && Instant.now().isBefore(deadline);
        left--) {
      Recipe recipe = openings.hasNext() ? file.allowed(openings.next()) : recommender.next();
      recommender.tell(recipe, costOf(recipe));
      best = costOf(recipe) < costOf(best) ? recipe : best;
    }
    return best;
  }

  private double costOf(Recipe recipe) throws IOException {
    Double cost = costs.get(recipe);
    if (cost == null) {
      cost =
          file.attempt(recipe, StackAllowance.HOSTED)
              .map(this::cost)
              .orElse(Double.POSITIVE_INFINITY);
      costs.put(recipe, cost);
    }
    return cost;
  }

  private double cost(GccCompile.Product product) {
    return 1e4
        * (double) product.measurement().bytes()
        / (double) Math.max(1, file.stock().measurement().bytes());
  }
}
