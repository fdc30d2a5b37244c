package dev.milestone.lab.differential;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.SizeScorer;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Plans from the whole catalogue, fenced in as the plugin's own are. */
public record RandomPlans(SizeScorer scorer, RandomGenerator random) {
  /** A short recipe keeps the code near stock's; a long one tries many actions together. */
  private static final int[] LENGTHS = {2, 4, 8, 16, 32};

  public Plan next() {
    int longest = LENGTHS[random.nextInt(LENGTHS.length)];
    List<Action> actions = Catalogue.functionActions();
    return scorer.plan(
        recipe(Catalogue.moduleActions(), random.nextInt(4)),
        Stream.generate(() -> recipe(actions, 1 + random.nextInt(longest)))
            .limit(scorer.baseline().functionBytes().length)
            .toList());
  }

  private Recipe recipe(List<Action> actions, int draws) {
    return new Recipe(
        random
            .ints(draws, 0, actions.size())
            .distinct()
            .mapToObj(i -> actions.get(i).name())
            .toList());
  }
}
