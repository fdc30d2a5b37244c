package dev.milestone.core.search;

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

  /** What an action on one loop counts for, beside the same on the whole function. */
  private static final double LOOP_SHARE = 0.25;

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

  void learn(String action, boolean won) {
    double[] record = recordOf(action);
    record[0] += won ? 1 : 0;
    record[1]++;
  }

  /** All loops share one record of each action. */
  private double[] recordOf(String action) {
    double[] record = winsAndTrials.get(action);
    if (record == null) {
      String verb = Sites.verbOf(action);
      String first = verb.equals(action) ? action : Sites.onLoop(verb, 1);
      if (first.equals(action)) {
        int used = uses.getOrDefault(verb, 0);
        double prior = LEAST + (MOST - LEAST) * used / (used + 3);
        record = new double[] {TRUST * prior * (verb.equals(action) ? 1 : LOOP_SHARE), TRUST};
      } else {
        record = recordOf(first);
      }
      winsAndTrials.put(action, record);
    }
    return record;
  }
}
