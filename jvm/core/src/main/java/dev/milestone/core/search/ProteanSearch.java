package dev.milestone.core.search;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.core.recommend.RecipeSpace;
import dev.milestone.core.recommend.Recommender;
import dev.milestone.core.recommend.SequenceSpace;
import java.util.ArrayList;
import java.util.List;

/**
 * Protean as published: a sequence of {@link Subsequences} takes the place of stock's optimisations
 * for the whole module. The paper scores it by predicted speed, and this by measured size.
 */
public final class ProteanSearch {
  private final SizeScorer scorer;
  private Score best;

  private ProteanSearch(SizeScorer scorer) {
    this.scorer = scorer;
    best = scorer.stock().orBetter(scorer.start());
  }

  /** The smallest measured plan that keeps every limit, which may be stock. */
  public static Score run(SizeScorer scorer, Options options) {
    List<String> names = new ArrayList<>();
    for (Action action : Subsequences.actions()) {
      names.add(action.name());
    }
    RecipeSpace space = new SequenceSpace(names, options.search().recipeLength());
    ProteanSearch search = new ProteanSearch(scorer);
    Recipe start = space.repair(names);
    int steps = options.iterations() - 1;
    Recommender recommender =
        Recommender.of(options.search(), space, start, search.cost(start), steps, options.seed());
    for (int step = 0; step < steps && !recommender.isSettled(); step++) {
      Recipe sequence = recommender.next();
      recommender.tell(sequence, search.cost(sequence));
    }
    return search.best;
  }

  private double cost(Recipe sequence) {
    List<String> actions = new ArrayList<>(sequence.actions());
    actions.add(0, Catalogue.NO_STOCK_PASSES);
    int before = scorer.evaluations();
    Score score = scorer.score(scorer.plan(new Recipe(actions), List.of()));
    scorer.tally().decisions += scorer.evaluations() - before;
    best = best.orBetter(score);
    return score.objection() != null
        ? Double.POSITIVE_INFINITY
        : 10_000.0 * score.bytes() / Math.max(1, scorer.stock().bytes());
  }
}
