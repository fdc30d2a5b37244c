package dev.milestone.lab.differential;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.core.search.SizeScorer;
import java.util.ArrayList;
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
        moduleRecipe(),
        Stream.generate(() -> recipe(actions, 1 + random.nextInt(longest)))
            .limit(scorer.baseline().functionBytes().length)
            .toList());
  }

  /**
   * One in four also holds up to five subsequences, with repeats; half of those, no stock passes.
   */
  private Recipe moduleRecipe() {
    List<String> names =
        new ArrayList<>(recipe(Catalogue.moduleActions(), random.nextInt(4)).actions());
    if (random.nextInt(4) == 0) {
      if (random.nextBoolean()) {
        names.add(Catalogue.NO_STOCK_PASSES);
      }
      List<Action> subsequences = Subsequences.actions();
      random
          .ints(1 + random.nextInt(5), 0, subsequences.size())
          .forEach(i -> names.add(subsequences.get(i).name()));
    }
    return new Recipe(names);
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
