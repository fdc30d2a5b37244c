package dev.milestone.core.search;

import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Finds a small object within a number of evaluations.
 *
 * <p>Every evaluation but the last is a round that tries one recipe on each function. The last
 * measures the mix of each function's best recipe with the module's. If the mix breaks a limit, the
 * functions at fault go back to stock, which takes further evaluations.
 */
public final class SizeSearch {
  private static final int REPAIRS = 2;

  private final SizeScorer scorer;
  private Score best;

  private SizeSearch(SizeScorer scorer) {
    this.scorer = scorer;
    best = scorer.stock();
  }

  /** The smallest measured plan that keeps every limit, which may be stock. */
  public static Score run(SizeScorer scorer, Proposer proposer, int evaluations) {
    SizeSearch search = new SizeSearch(scorer);
    int[] stockBytes = scorer.baseline().functionBytes();
    search.consider(Recipe.STOCK, Collections.nCopies(stockBytes.length, Recipe.STOCK));
    List<Recipe> mix =
        evaluations == 1
            ? proposer.firstChoices(new Scoreboard(stockBytes, 1))
            : search.bestOfRounds(proposer, new Scoreboard(stockBytes, evaluations - 1));
    search.settle(proposer.moduleRecipe(), new ArrayList<>(mix));
    return search.best;
  }

  private List<Recipe> bestOfRounds(Proposer proposer, Scoreboard board) {
    while (board.roundsLeft() > 0) {
      List<Recipe> recipes = proposer.functionRecipes(board);
      board.add(recipes, consider(Recipe.STOCK, recipes).functionBytes());
    }
    List<Recipe> mix = new ArrayList<>();
    for (int function = 0; function < board.functions(); function++) {
      mix.add(board.bestRecipe(function));
    }
    return mix;
  }

  private void settle(Recipe module, List<Recipe> mix) {
    Score score = consider(module, mix);
    int[] stockBytes = scorer.baseline().functionBytes();
    for (int repair = 0; repair < REPAIRS && score.objection() != null; repair++) {
      boolean changed = false;
      for (int function = 0; function < mix.size(); function++) {
        if (score.functionBytes()[function] > stockBytes[function]) {
          changed |= !mix.set(function, Recipe.STOCK).isStock();
        }
      }
      module = changed ? module : Recipe.STOCK;
      score = consider(module, mix);
    }
  }

  private Score consider(Recipe module, List<Recipe> recipes) {
    Score score = scorer.score(scorer.plan(module, recipes));
    if (score.beats(best)) {
      best = score;
    }
    return score;
  }
}
