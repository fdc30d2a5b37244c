package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;

/**
 * One function's embedding, and the forecasts for each of its choices. A choice is a place in the
 * book, or the one after the last, which is stock.
 */
public final class Outlook {
  final float[] embedding;
  private final float[][] logRatios;
  private final float[][] errors;

  Outlook(float[] embedding, float[][] logRatios, float[][] errors) {
    this.embedding = embedding;
    this.logRatios = logRatios;
    this.errors = errors;
  }

  public int choices() {
    return logRatios[0].length;
  }

  public int stock() {
    return choices() - 1;
  }

  public float logRatio(int choice, Quantity quantity) {
    return logRatios[quantity.ordinal()][choice];
  }

  public float error(int choice, Quantity quantity) {
    return errors[quantity.ordinal()][choice];
  }

  public Forecast forecast(int choice, Quantity quantity) {
    return new Forecast(Math.exp(logRatio(choice, quantity)), error(choice, quantity));
  }

  /** All three ratios, so many standard deviations on the bad side. */
  public Figures bounds(int choice, double deviations) {
    return new Figures(
        bound(choice, Quantity.TIME, deviations),
        bound(choice, Quantity.SIZE, deviations),
        bound(choice, Quantity.ENERGY, deviations));
  }

  private double bound(int choice, Quantity quantity, double deviations) {
    return Math.exp(logRatio(choice, quantity) + deviations * error(choice, quantity));
  }
}
