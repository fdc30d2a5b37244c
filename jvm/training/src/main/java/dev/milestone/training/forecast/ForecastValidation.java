package dev.milestone.training.forecast;

import dev.milestone.lab.learn.Specimen;
import java.nio.file.Path;
import java.util.List;

/** Scores the forecasting models by lookup in the labels. */
public final class ForecastValidation {
  private ForecastValidation() {}

  /** The share of stock's cost that a models folder saves on these specimens; more is better. */
  public static double gain(Path models, List<Specimen> specimens) {
    throw new UnsupportedOperationException("the predictor has no trainer");
  }
}
