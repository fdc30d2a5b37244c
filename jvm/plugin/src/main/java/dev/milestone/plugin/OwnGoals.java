package dev.milestone.plugin;

import dev.milestone.core.forecast.Choice;
import dev.milestone.core.forecast.Offer;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Host;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Groundwork;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.core.search.Wish;
import dev.milestone.core.search.Wish.Way;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Settles the functions that an annotation gives a goal of their own, and reports on each. */
final class OwnGoals {
  private final Host host;
  private final Options options;
  private final Decision decision;
  private final Map<String, String> predictions = new HashMap<>();

  OwnGoals(Host host, Options options, Decision decision) {
    this.host = host;
    this.options = options;
    this.decision = decision;
  }

  /** The compile in which the other functions are then to be searched. */
  Host settle() throws Unmeasurable {
    Groundwork ground =
        new Groundwork(host, options, options.goal(host.sizeLevel()), hasUseForForecasts());
    Map<String, Objective> aims = ground.functions(Way.FORECAST);
    if (!aims.isEmpty()) {
      try (Forecasting forecasting = new Forecasting(ground.part(aims.keySet()), options)) {
        Choice choice = forecasting.search(Map.of()).chooseEach(aims);
        ground.settle(aims.keySet(), choice.plan());
        for (Map.Entry<String, Offer> taken : choice.offers().entrySet()) {
          predictions.put(taken.getKey(), forecasting.figures(taken.getValue(), decision));
        }
      }
    }
    Set<String> small = ground.functions(Way.SIZE).keySet();
    if (!small.isEmpty()) {
      try (PendingPolicy policy = new PendingPolicy(options)) {
        ground.settle(small, policy.search(new SizeScorer(ground.part(small), options)).plan());
      }
    }
    report(ground);
    return ground.rest();
  }

  private boolean hasUseForForecasts() {
    boolean isAsked = false;
    for (Objective objective : host.facts().annotations().objectives().values()) {
      isAsked |= !objective.isSize();
    }
    if (!isAsked || host.sizeLevel() > 0) {
      return false;
    }
    try (Forecasting forecasting = new Forecasting(host, options)) {
      return forecasting.obstacle().isEmpty();
    }
  }

  private void report(Groundwork ground) {
    for (String function : ground.unfit()) {
      warn(function, "has no effect, since it is optnone, naked, a coroutine or calls setjmp");
    }
    for (Wish wish : ground.wishes()) {
      String objection = wish.objection();
      if (objection != null && wish.way != Way.SIZE) {
        warn(
            wish.function,
            (wish.recipe().isStock() ? "is not met" : "is met only in part")
                + (", since with all its passes " + objection)
                + (objection.contains("stack") ? "; max-stack= allows more" : ""));
      }
      Recipe recipe = ground.base().plan().recipeOf(wish.function);
      decision.remark(
          wish.function,
          (wish.function + ": annotated " + wish.objective + ": " + account(wish))
              + (wish.way == Way.AS_THE_REST ? "" : figures(ground, wish.function))
              + (recipe.isStock() ? "" : "; recipe: " + recipe));
    }
    for (String function : host.facts().annotations().stock()) {
      FunctionMeasurement old = ground.stock().functions().get(function);
      if (old != null && !ground.object().hasCodeOf(old, ground.stock())) {
        warn(function, "is not met, since the goals of other functions change its code");
      }
      decision.remark(function, function + ": annotated stock" + figures(ground, function));
    }
  }

  private String account(Wish wish) {
    return switch (wish.way) {
      case AS_THE_REST -> "searched for size with the rest";
      case SIZE ->
          "searched for size"
              + (wish.objection() == null ? "" : ", unmarked since " + wish.objection());
      case SPEED ->
          wish.objection() != null && wish.recipe().isStock()
              ? "stock's code"
              : "stock's passes for speed, with no prediction of its time";
      case FORECAST ->
          predictions.getOrDefault(
              wish.function, "no predicted gain is clear of the models' error");
    };
  }

  private static String figures(Groundwork ground, String function) {
    FunctionMeasurement old = ground.stock().functions().get(function);
    FunctionMeasurement now = ground.object().functions().get(function);
    if (old == null || now == null) {
      return " (it has no code of its own)";
    }
    long growth = now.frameBytes() - old.frameBytes();
    return (" (measured " + now.bytes() + " bytes, stock " + old.bytes())
        + ("; frame " + now.frameBytes() + " bytes, stock " + old.frameBytes())
        + (growth > 0 ? ", which adds up to " + growth + " to a call chain)" : ")");
  }

  private void warn(String function, String fate) {
    decision.warn(host.facts().source() + ": the annotation on " + function + " " + fate);
  }
}
