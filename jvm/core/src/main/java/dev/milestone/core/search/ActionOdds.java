package dev.milestone.core.search;

import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.plan.Sites;
import java.util.HashMap;
import java.util.Map;

/**
 * How often a change to each action has made a function of this module smaller. Before any trial,
 * an action counts for more the more of the book's recipes use it.
 */
final class ActionOdds {
  /** The trials that the book's opinion is worth. */
  private static final double TRUST = 40;

  private static final double LEAST = 0.02;
  private static final double MOST = 0.12;

  private final Map<String, double[]> winsAndTrials = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  ActionOdds(RecipeBook book) {
    for (Recipe recipe : book.functionRecipes()) {
      for (String action : recipe.actions()) {
        uses.put(action, uses.getOrDefault(action, 0) + 1);
      }
    }
  }

  double of(String action) {
    double[] record = recordOf(action);
    return record[0] / record[1];
  }

  /** Learns from a trial of one recipe in place of another. */
  void learn(Recipe old, Recipe tried, boolean won) {
    count(old, tried, won);
    count(tried, old, won);
  }

  private void count(Recipe one, Recipe other, boolean won) {
    for (String action : one.actions()) {
      if (!other.actions().contains(action)) {
        double[] record = recordOf(action);
        record[0] += won ? 1 : 0;
        record[1]++;
      }
    }
  }

  /** All loops share one record of each action. */
  private double[] recordOf(String action) {
    String key =
        Catalogue.action(action).hasSite() ? Sites.onLoop(Sites.verbOf(action), 1) : action;
    double[] record = winsAndTrials.get(key);
    if (record == null) {
      int used = uses.getOrDefault(Catalogue.quickFormOf(Sites.verbOf(action)), 0);
      record = new double[] {TRUST * (LEAST + (MOST - LEAST) * used / (used + 3)), TRUST};
      winsAndTrials.put(key, record);
    }
    return record;
  }
}
