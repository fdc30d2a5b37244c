package dev.milestone.core.forecast;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;

/**
 * The goal for one function.
 *
 * @param limits ratios to stock; infinite where there is no budget
 */
public record Aim(Objective objective, Figures limits) {
  public static final Figures NO_LIMITS =
      new Figures(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** With no budget. */
  public static Aim of(Objective objective) {
    return new Aim(objective, NO_LIMITS);
  }
}
