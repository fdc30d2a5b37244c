package dev.milestone.core.forecast;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.features.Insight;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles the functions' recipes side by side, and tells each menu what came of its own. */
final class Auditions {
  private final Host host;
  private final Limits limits;
  private final Views views;

  /** Null for GNNPP, whose forecast does not change once the code is seen. */
  private final @Nullable Scorer scorer;

  private @Nullable Map<String, FunctionState> inputs;

  /** The objects that kept the limits, so that a plan is compiled once. */
  private final Map<Plan, Limits.Verdict> verdicts = new HashMap<>();

  private int evaluations;

  Auditions(Host host, Limits limits, @Nullable Scorer scorer, Views views) {
    this.host = host;
    this.limits = limits;
    this.scorer = scorer;
    this.views = views;
  }

  int evaluations() {
    return evaluations;
  }

  /** One evaluation judges each menu's recipe, which may be stock. */
  void hold(List<Menu> menus, List<Recipe> recipes) {
    Map<String, Recipe> named = new HashMap<>();
    boolean needsViews = false;
    for (int index = 0; index < menus.size(); index++) {
      named.put(menus.get(index).situation.name(), recipes.get(index));
      needsViews |= !recipes.get(index).isStock() && !menus.get(index).isUsual(recipes.get(index));
    }
    Plan plan = limits.plan(named);
    evaluations++;
    Limits.Probe probe = limits.probe(plan, needsViews ? views : Views.NONE);
    if (probe != null && probe.isSound()) {
      verdicts.put(plan, new Limits.Verdict(plan, probe.object(), probe.insight(), null));
    }
    List<Integer> seen = new ArrayList<>();
    for (int index = 0; index < menus.size(); index++) {
      Menu menu = menus.get(index);
      Recipe recipe = recipes.get(index);
      if (recipe.isStock() || menu.isCompiled(recipe)) {
        continue;
      }
      if (probe != null && didItsWork(menu.situation, recipe, probe)) {
        seen.add(index);
      } else {
        menu.reject(recipe);
      }
    }
    if (probe != null) {
      score(menus, recipes, seen, probe);
    }
  }

  /** The plan, or what of it keeps the limits. */
  Limits.Verdict judge(Plan plan) {
    Limits.Verdict verdict = verdicts.get(plan);
    if (verdict == null) {
      evaluations += plan.equals(Plan.STOCK) ? 0 : 1;
      verdict = limits.judge(plan);
      verdicts.put(plan, verdict);
    }
    return verdict;
  }

  /** A recipe for loops that left the IR as it was has none of the gain that was predicted. */
  private static boolean didItsWork(Situation situation, Recipe recipe, Limits.Probe probe) {
    if (!probe.growth().containsKey(situation.name())) {
      return false;
    }
    FunctionState state = probe.insight().states().get(situation.name());
    return !LoopActions.isIn(recipe) || (state != null && state.work() != situation.stock().work());
  }

  private void score(
      List<Menu> menus, List<Recipe> recipes, List<Integer> seen, Limits.Probe probe) {
    List<Integer> scored = new ArrayList<>();
    List<Sighting> sightings = new ArrayList<>();
    for (int index : seen) {
      Menu menu = menus.get(index);
      Recipe recipe = recipes.get(index);
      // What a usual recipe changes is too fine for a scorer to judge.
      Sighting sighting =
          scorer == null || menu.isUsual(recipe) ? null : sight(menu.situation, probe.insight());
      if (sighting == null) {
        menu.accept(recipe, growth(menu, probe), menu.predicted(recipe).time());
      } else {
        scored.add(index);
        sightings.add(sighting);
      }
    }
    if (scorer != null && !sightings.isEmpty()) {
      List<Forecast> times = scorer.score(sightings);
      for (int place = 0; place < times.size(); place++) {
        Menu menu = menus.get(scored.get(place));
        menu.accept(recipes.get(scored.get(place)), growth(menu, probe), times.get(place));
      }
    }
  }

  private static int growth(Menu menu, Limits.Probe probe) {
    return probe.growth().getOrDefault(menu.situation.name(), 0);
  }

  /** Null if the candidate inlined the function away. */
  @Nullable Sighting sight(Situation situation, Insight insight) {
    String name = situation.name();
    FunctionState candidate = insight.states().get(name);
    if (candidate == null) {
      return null;
    }
    if (inputs == null) {
      inputs = host.states(new byte[0], views.ir2vec());
    }
    double cycles =
        insight.cycles().getOrDefault(name, Double.NaN)
            / limits.insight().cycles().getOrDefault(name, Double.NaN);
    return new Sighting(
        inputs.getOrDefault(name, situation.stock()), situation.stock(), candidate, cycles);
  }
}
