package dev.milestone.core.search;

import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds a small object within a number of evaluations.
 *
 * <p>Every evaluation but the last is a round that tries one recipe on each function. The last
 * measures the mix of each function's best recipe with the module's. If the mix breaks a limit, the
 * functions at fault go back to their first recipes, which takes further evaluations.
 *
 * <p>The rounds of a long search are estimates. They end early when nothing new is proposed, or the
 * work allowed is done.
 */
public final class SizeSearch {
  private static final int REPAIRS = 2;

  /** A longer search generates no code twice, and can afford more repairs. */
  private static final int SHORT_SEARCH = 8;

  private static final int LONG_REPAIRS = 5;

  private final SizeScorer scorer;
  private final boolean isLong;
  private final List<Recipe> first = new ArrayList<>();
  private Score best;

  private SizeSearch(SizeScorer scorer, boolean isLong) {
    this.scorer = scorer;
    this.isLong = isLong;
    best = scorer.stock().orBetter(scorer.start());
    Plan start = scorer.start().plan();
    for (int function = 0; function < scorer.baseline().functionBytes().length; function++) {
      first.add(start.recipeOf(scorer.baseline().name(function)));
    }
  }

  /** The smallest measured plan that keeps every limit, which may be stock. */
  public static Score run(SizeScorer scorer, Proposer proposer, int evaluations) {
    SizeSearch search = new SizeSearch(scorer, evaluations > SHORT_SEARCH);
    int[] bytes = scorer.baseline().functionBytes().clone();
    Scoreboard board = new Scoreboard(search.first, bytes, Math.max(1, evaluations - 1));
    List<Recipe> mix = new ArrayList<>();
    if (evaluations == 1) {
      mix.addAll(proposer.firstChoices(board));
      scorer.tally().decisions += search.decisionsIn(scorer.plan(Recipe.STOCK, mix), mix, board);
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
    scorer.tally().decisions += module.isStock() ? 0 : 1;
    search.settle(module, mix);
    return search.best;
  }

  private void playRounds(Proposer proposer, Scoreboard board) {
    while (board.roundsLeft() > 0 && scorer.tally().affordable() > LONG_REPAIRS) {
      List<Recipe> recipes = proposer.functionRecipes(board);
      Plan plan = scorer.plan(Recipe.STOCK, recipes);
      int decisions = decisionsIn(plan, recipes, board);
      if (decisions == 0 && isLong) {
        return;
      }
      int before = scorer.evaluations();
      Score score = isLong ? scorer.estimate(plan) : scorer.score(plan);
      scorer.tally().decisions += scorer.evaluations() > before ? decisions : 0;
      best = best.orBetter(score);
      board.add(recipes, score.functionBytes());
    }
  }

  /** How many functions the plan gives a proposal that is neither their first nor their best. */
  private int decisionsIn(Plan plan, List<Recipe> proposals, Scoreboard board) {
    int decisions = 0;
    for (int function = 0; function < proposals.size(); function++) {
      String name = scorer.baseline().name(function);
      if (!scorer.isPinned(name)
          && !plan.recipeOf(name).equals(first.get(function))
          && !proposals.get(function).equals(board.bestRecipe(function))) {
        decisions++;
      }
    }
    return decisions;
  }

  private void settle(Recipe module, List<Recipe> mix) {
    Score score = scorer.score(scorer.plan(module, mix));
    for (int left = isLong ? LONG_REPAIRS : REPAIRS;
        left > 0 && score.objection() != null;
        left--) {
      module = repair(mix, score) ? module : Recipe.STOCK;
      score = scorer.score(scorer.plan(module, mix));
    }
    best = best.orBetter(score);
  }

  /** Returns whether any recipe changed. */
  private boolean repair(List<Recipe> mix, Score score) {
    Map<String, Boolean> outlined = new HashMap<>();
    for (Score.Culprit culprit : score.culprits()) {
      outlined.put(culprit.function(), culprit.outlined());
    }
    boolean changed = false;
    for (int function = 0; function < mix.size(); function++) {
      Boolean isOutlined = outlined.get(scorer.baseline().name(function));
      Recipe old = mix.get(function);
      // What the outliner takes from a function depends on all the others, not on its own recipe.
      if (Boolean.TRUE.equals(isOutlined)) {
        mix.set(function, old.plus(Recipe.parse(Catalogue.NO_OUTLINING)));
      } else if (isOutlined != null
          || (outlined.isEmpty()
              && score.functionBytes()[function] > scorer.baseline().functionBytes()[function])) {
        mix.set(function, first.get(function));
      }
      changed |= !mix.get(function).equals(old);
    }
    return changed;
  }
}
