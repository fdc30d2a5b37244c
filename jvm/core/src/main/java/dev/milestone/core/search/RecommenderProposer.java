package dev.milestone.core.search;

import dev.milestone.core.options.Options;
import dev.milestone.core.options.SearchOptions;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.plan.Sites;
import dev.milestone.core.recommend.Recommender;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs one of Protean's recommenders for each function, side by side. A function whose search has
 * settled keeps its best recipe, so no more code is generated for it.
 */
final class RecommenderProposer implements Proposer {
  /** A function of which the policy expects fewer bytes than this has less patience, in step. */
  private static final double WORTHWHILE_BYTES = 4;

  private static final int LEAST_PATIENCE = 3;

  /** Only so many of a function's loops get actions of their own. */
  private static final int MOST_LOOPS = 40;

  private record Walk(Recommender recommender, ActionSpace space) {}

  /** Null for a function that is not, or is no longer, searched. */
  private final List<@Nullable Walk> walks = new ArrayList<>();

  private final List<Recipe> bestRecipes = new ArrayList<>();
  private final int[] bestBytes;
  private final Recipe module;

  /** The policy expects so many bytes of each function, by name. Others count as worthwhile. */
  RecommenderProposer(
      SizeScorer scorer,
      RecipeBook book,
      Map<String, Float> expected,
      Recipe module,
      Options options,
      int rounds) {
    this.module = module;
    ActionOdds odds = new ActionOdds(book);
    Baseline baseline = scorer.baseline();
    Plan first = scorer.start().plan();
    bestBytes = baseline.functionBytes().clone();
    for (int function = 0; function < bestBytes.length; function++) {
      String name = baseline.name(function);
      Recipe start = first.recipeOf(name);
      bestRecipes.add(start);
      int loops = baseline.loops(function);
      List<String> alphabet = bestBytes[function] == 0 ? List.of() : alphabet(scorer, name, loops);
      if (alphabet.isEmpty()) {
        walks.add(null);
        continue;
      }
      SearchOptions search = options.search();
      double worth = expected.getOrDefault(name, Float.MAX_VALUE) / WORTHWHILE_BYTES;
      int patience = (int) Math.min(search.patience(), LEAST_PATIENCE + search.patience() * worth);
      Recipe fixed = start.keeping(EnumSet.of(Action.Kind.INLINING), false);
      ActionSpace space =
          new ActionSpace(fixed, alphabet, book.functionRecipes(), odds, search.recipeLength());
      // Functions that are alike take the same path, so that they can still be merged.
      long seed = options.seed() * 31 + baseline.shape(function);
      walks.add(
          new Walk(
              Recommender.of(search.withPatience(patience), space, start, 0, rounds, seed), space));
    }
  }

  private static List<String> alphabet(SizeScorer scorer, String function, int loops) {
    List<Action> actions = Catalogue.functionActions();
    for (int loop = 1; loop <= Math.min(loops, MOST_LOOPS); loop++) {
      for (String action : Sites.loopActions()) {
        actions.add(Catalogue.action(Sites.onLoop(action, loop)));
      }
    }
    List<String> alphabet = new ArrayList<>();
    for (Action action : actions) {
      if (action.kind() != Action.Kind.INLINING
          && action.needs().areMet(scorer.facts().triple(), loops > 0)
          && scorer.isOpen(function, action.name())) {
        alphabet.add(action.name());
      }
    }
    return alphabet;
  }

  @Override
  public List<Recipe> functionRecipes(Scoreboard board) {
    for (int function = 0; board.rounds() > 0 && function < board.functions(); function++) {
      learn(board, function);
    }
    board.forgetRounds();
    List<Recipe> recipes = new ArrayList<>();
    for (int function = 0; function < board.functions(); function++) {
      Walk walk = walks.get(function);
      recipes.add(walk == null ? board.bestRecipe(function) : walk.recommender().next());
    }
    return recipes;
  }

  private void learn(Scoreboard board, int function) {
    Walk walk = walks.get(function);
    if (walk == null) {
      return;
    }
    Recipe tried = board.recipe(board.rounds() - 1, function);
    int bytes = board.bytes(board.rounds() - 1, function);
    double start = board.stockBytes(function);
    walk.recommender()
        .tell(
            tried,
            bytes == Scoreboard.REJECTED ? Double.POSITIVE_INFINITY : 1e4 * (bytes / start - 1));
    walk.space().learn(bestRecipes.get(function), bestBytes[function], tried, bytes);
    bestRecipes.set(function, board.bestRecipe(function));
    bestBytes[function] = board.bestBytes(function);
    if (walk.recommender().isSettled()) {
      walks.set(function, null);
    }
  }

  @Override
  public Recipe moduleRecipe() {
    return module;
  }
}
