package dev.milestone.core.search;

import dev.milestone.core.options.Options;
import dev.milestone.core.options.Options.Effort;
import dev.milestone.core.options.Options.Scope;
import dev.milestone.core.options.SearchOptions.Space;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares a module's evaluations among the scopes. Below {@code effort=max} the policy has them all.
 *
 * <p>At that effort each stage sets out from the best plan of the last: the policy's choices, then
 * inlining per call site, then Protean's recommenders on each function and its loops, and last the
 * module's recipes.
 */
public final class ScopedSearch {
  /** The policy has one evaluation in so many, and the call graph at most one in so many. */
  private static final int POLICY_SHARE = 20;

  private static final int CALL_GRAPH_SHARE = 5;

  /**
   * The policy's choices for the functions, under no module recipe, which would blur their bytes.
   */
  private record FunctionsOnly(Proposer policy) implements Proposer {
    @Override
    public List<Recipe> functionRecipes(Scoreboard board) {
      return policy.functionRecipes(board);
    }

    @Override
    public Recipe moduleRecipe() {
      return Recipe.STOCK;
    }
  }

  private ScopedSearch() {}

  /** The smallest measured plan that keeps every limit, scored against the scorer's baseline. */
  public static Score run(SizeScorer scorer, Proposer policy, RecipeBook book, Options options) {
    if (options.search().space() == Space.SUBSEQUENCES) {
      return ProteanSearch.run(scorer, options);
    }
    int budget = Math.min(options.iterations(), scorer.tally().affordable());
    int seeding = Math.max(Effort.DEFAULT.evaluations(), budget / POLICY_SHARE);
    if (options.effort() != Effort.MAX || budget <= seeding + book.moduleRecipes().size() + 2) {
      return SizeSearch.run(scorer, policy, budget);
    }
    int end = scorer.evaluations() + options.iterations() - book.moduleRecipes().size();
    Score best = SizeSearch.run(scorer, new FunctionsOnly(policy), seeding);
    if (options.scope() != Scope.MODULE) {
      int share = options.scope() == Scope.CALLGRAPH ? budget : budget / CALL_GRAPH_SHARE;
      best = CallGraphSearch.run(scorer, best, Math.min(share, end - scorer.evaluations()));
    }
    int rounds = end - scorer.evaluations() - 2;
    if (options.scope().compareTo(Scope.FUNCTION) >= 0 && rounds > 0) {
      SizeScorer rebased = scorer.from(best.plan());
      Proposer recommenders =
          new RecommenderProposer(
              rebased,
              book,
              expectedBytes(scorer, policy),
              policy.moduleRecipe(),
              options,
              Math.min(rounds, scorer.tally().affordable()));
      best = best.orBetter(SizeSearch.run(rebased, recommenders, rounds + 1));
    }
    Map<String, Recipe> functions = best.plan().functions();
    for (Recipe module : book.moduleRecipes()) {
      Plan plan = new Plan(scorer.plan(module, List.of()).module(), functions);
      if (!plan.equals(best.plan())) {
        scorer.tally().decisions++;
        best = best.orBetter(scorer.score(plan));
      }
    }
    return scorer.score(best.plan());
  }

  private static Map<String, Float> expectedBytes(SizeScorer scorer, Proposer policy) {
    Baseline baseline = scorer.baseline();
    float[] bytes = policy.expectedBytes(new Scoreboard(baseline.functionBytes(), 1));
    Map<String, Float> expected = new HashMap<>();
    for (int function = 0; function < bytes.length; function++) {
      expected.put(baseline.name(function), bytes[function]);
    }
    return expected;
  }
}
