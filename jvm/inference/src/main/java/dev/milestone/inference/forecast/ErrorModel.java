package dev.milestone.inference.forecast;

import dev.milestone.core.goal.Quantity;

/**
 * Turns the error that the predictor claims, which it learned on labels that it had fitted, into
 * the error that held-out labels showed.
 *
 * @param claimed multiplies the error that the predictor claims
 * @param effect the error for each unit of the forecast's logarithm
 * @param floor the error of any forecast
 */
public record ErrorModel(double claimed, double effect, double floor) {
  /** For models that had no held-out label. */
  public static final ErrorModel WARY = new ErrorModel(1.5, 0.3, 0.02);

  static ErrorModel of(ForecastModels models, Quantity quantity) {
    return of(models, quantity.word());
  }

  static ErrorModel of(ForecastModels models, String name) {
    String prefix = name + "_error_";
    return new ErrorModel(
        models.number(prefix + "claimed"),
        models.number(prefix + "effect"),
        models.number(prefix + "floor"));
  }

  public ForecastModels addTo(ForecastModels models, Quantity quantity) {
    return addTo(models, quantity.word());
  }

  ForecastModels addTo(ForecastModels models, String name) {
    String prefix = name + "_error_";
    return models
        .withSetting(prefix + "claimed", (float) claimed)
        .withSetting(prefix + "effect", (float) effect)
        .withSetting(prefix + "floor", (float) floor);
  }

  public double variance(double claimedVariance, double logRatio) {
    return claimed * claimed * claimedVariance
        + effect * effect * logRatio * logRatio
        + floor * floor;
  }
}
