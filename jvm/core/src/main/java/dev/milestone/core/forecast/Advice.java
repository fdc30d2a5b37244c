package dev.milestone.core.forecast;

import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import java.util.List;

/** What the predictor (GNNPP) and the policy (RLMOE) make of one function. */
public interface Advice {
  /** The policy's choices from the book, best first. It may name stock, or stop short. */
  List<Recipe> shortlist(Aim aim, int count);

  /** The prediction for a recipe of the book, before it is compiled. */
  Forecast forecast(Recipe recipe, Quantity quantity);
}
