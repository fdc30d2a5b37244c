package dev.milestone.lab.differential;

import dev.milestone.core.measure.CallSite;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Sites;
import dev.milestone.core.plan.Step.Verb;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.core.search.SizeScorer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Plans from the whole catalogue, fenced in as the plugin's own are.
 *
 * @param scorer lets actions on loops through only if its scope is the loop
 * @param calls stock's inlining decisions, of which a plan overturns some
 */
public record RandomPlans(SizeScorer scorer, List<CallSite> calls, RandomGenerator random) {
  /** A short recipe keeps the code near stock's; a long one tries many actions together. */
  private static final int[] LENGTHS = {2, 4, 8, 16, 32};

  /** Copies of larger callees would take the time of many plans. */
  private static final int LARGEST_CALLEE = 500;

  private static final List<Action> MACHINE_PASSES =
      Catalogue.functionActions().stream()
          .filter(action -> action.kind() == Action.Kind.CODEGEN)
          .filter(action -> action.steps().get(0).verb() == Verb.RUN)
          .toList();

  public Plan next() {
    int longest = LENGTHS[random.nextInt(LENGTHS.length)];
    Plan plan =
        scorer.plan(
            moduleRecipe(),
            IntStream.range(0, scorer.baseline().functionBytes().length)
                .mapToObj(index -> functionRecipe(longest, scorer.baseline().loops(index)))
                .toList());
    return calls.isEmpty() || random.nextBoolean() ? plan : overturnCalls(plan, longest);
  }

  /** Half of the functions get machine passes, and half of those with loops get loop actions. */
  private Recipe functionRecipe(int longest, int loops) {
    Recipe recipe = recipe(Catalogue.functionActions(), 1 + random.nextInt(longest));
    if (random.nextBoolean()) {
      recipe = recipe.plus(recipe(MACHINE_PASSES, 1 + random.nextInt(4)));
    }
    List<String> verbs = Sites.loopActions();
    for (int left = loops > 0 && random.nextBoolean() ? 1 + random.nextInt(3) : 0;
        left > 0;
        left--) {
      String verb = verbs.get(random.nextInt(verbs.size()));
      recipe = recipe.plus(Recipe.parse(Sites.onLoop(verb, 1 + random.nextInt(loops))));
    }
    return recipe;
  }

  /** One decision in four is for every call of its callee. */
  private Plan overturnCalls(Plan plan, int most) {
    Map<String, Recipe> recipes = new HashMap<>(plan.functions());
    for (int left = 1 + random.nextInt(most); left > 0; left--) {
      CallSite call = calls.get(random.nextInt(calls.size()));
      int site = random.nextInt(4) == 0 ? 0 : call.site();
      if (Sites.canName(call.callee())
          && (call.inlined() || call.calleeInstructions() <= LARGEST_CALLEE)) {
        String action = Sites.inlining(call.callee(), site, !call.inlined());
        recipes.merge(call.caller(), Recipe.parse(action), Recipe::plus);
      }
    }
    return scorer.fenced(new Plan(plan.module(), recipes));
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
