package dev.milestone.core.forecast;

import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import org.jspecify.annotations.Nullable;

/**
 * A recipe that one function may take, and what it is expected to do there.
 *
 * @param growth the bytes that it adds; measured if the recipe was compiled, and else predicted
 * @param usual set for a recipe that needs no predicted gain of its own
 */
public record Offer(
    Recipe recipe, double growth, Forecast time, Forecast energy, @Nullable Usual usual) {
  static final Offer STOCK =
      new Offer(Recipe.STOCK, 0, new Forecast(1, 0), new Forecast(1, 0), null);

  Forecast of(Quantity quantity) {
    return quantity == Quantity.TIME ? time : energy;
  }
}
