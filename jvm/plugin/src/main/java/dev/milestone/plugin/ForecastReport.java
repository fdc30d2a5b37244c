package dev.milestone.plugin;

import dev.milestone.core.forecast.Choice;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.GoalSearch;
import dev.milestone.core.forecast.Offer;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.HostFacts;
import java.util.Locale;
import java.util.Map;

/** Tells the user what was chosen for time or energy, and how far it is only predicted. */
record ForecastReport(HostFacts facts, Decision decision, boolean isEnergyModelled) {
  /** Of those on time and energy, each that the plan is not clearly predicted to keep. */
  void warnOfBudgets(Goal goal, Choice choice, double caution) {
    for (Budget budget : goal.budgets()) {
      Forecast forecast = budget.quantity() == Quantity.TIME ? choice.time() : choice.energy();
      if (budget.quantity() == Quantity.SIZE || !choice.doubts(budget, caution)) {
        continue;
      }
      decision.warn(
          (facts.source() + ": " + budget)
              + (forecast.ratio() > budget.amount() ? " is not met" : " may not be met")
              + ("; the nearest has a predicted " + word(budget.quantity()))
              + (" of " + text(forecast) + " of stock's")
              + (goal.objective().isSize()
                  ? "; objective=size allows no growth, and mu=0.99 would"
                  : ""));
    }
  }

  void describe(Choice choice, GoalSearch search) {
    if (!facts.wantsRemarks()) {
      return;
    }
    decision.remark(
        (choice.offers().isEmpty()
                ? PlanReport.asStock(facts) + ": no predicted gain is clear of the models' error"
                : figures(choice.time(), choice.energy()))
            + ("; measured " + choice.bytes() + " bytes, stock " + choice.stockBytes())
            + ("; evaluations: " + search.evaluations() + "; scorer: " + search.scorer())
            + ("; heat from " + (search.isProfiled() ? "the profile" : "the loops")));
    for (Map.Entry<String, Offer> entry : choice.offers().entrySet()) {
      Offer offer = entry.getValue();
      decision.remark(
          entry.getKey(),
          (entry.getKey() + ": " + choice.plan().recipeOf(entry.getKey()))
              + (" (" + figures(offer.time(), offer.energy()) + ")"));
    }
  }

  String figures(Forecast time, Forecast energy) {
    return "predicted time " + text(time) + ", " + word(Quantity.ENERGY) + " " + text(energy);
  }

  private String word(Quantity quantity) {
    return (quantity == Quantity.ENERGY && isEnergyModelled ? "modelled " : "") + quantity.word();
  }

  private static String text(Forecast forecast) {
    return String.format(
        Locale.ROOT, "%.2f +/- %.2f", forecast.ratio(), forecast.ratio() * forecast.error());
  }
}
