package dev.milestone.core.search;

import dev.milestone.core.plan.Catalogue;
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
    Scoreboard board = new Scoreboard(stockBytes, Math.max(1, evaluations - 1));
    List<Recipe> mix = new ArrayList<>();
    int[] bytes = stockBytes.clone();
    if (evaluations == 1) {
      mix.addAll(proposer.firstChoices(board));
    } else {
      search.playRounds(proposer, board);
      for (int function = 0; function < bytes.length; function++) {
        mix.add(board.bestRecipe(function));
        bytes[function] = board.bestBytes(function);
      }
    }
    Recipe module = proposer.moduleRecipe();
    if (module.actions().contains(Catalogue.MERGE_FUNCTIONS)) {
      Lookalikes.unify(scorer.baseline(), mix, bytes);
    }
    search.settle(module, mix);
    return search.best;
  }

  private void playRounds(Proposer proposer, Scoreboard board) {
    while (board.roundsLeft() > 0) {
      List<Recipe> recipes = proposer.functionRecipes(board);
      board.add(recipes, consider(Recipe.STOCK, recipes).functionBytes());
    }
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
