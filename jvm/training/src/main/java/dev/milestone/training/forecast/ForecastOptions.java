package dev.milestone.training.forecast;

import dev.milestone.training.TrainingOptions;
import org.jspecify.annotations.Nullable;

/**
 * How to train. On one CPU model, the same labels and options give the same files.
 *
 * @param epochs the predictor's passes over the training functions
 * @param paper whether to build and train the networks as MileStone's paper does
 * @param twin whether also to train and score a predictor without the graph convolutions
 * @param measuredEnergy whether the labels' energy came from a meter
 */
public record ForecastOptions(
    long seed, int epochs, boolean paper, boolean twin, boolean measuredEnergy) {
  public static final int EPOCHS = 60;
  public static final int PAPER_EPOCHS = 200;

  public ForecastOptions {
    TrainingOptions.requireEpochs(epochs);
  }

  /** Null epochs are the preset's own. */
  public static ForecastOptions of(
      long seed, @Nullable Integer epochs, boolean paper, boolean twin, boolean measuredEnergy) {
    int usual = paper ? PAPER_EPOCHS : EPOCHS;
    return new ForecastOptions(seed, epochs == null ? usual : epochs, paper, twin, measuredEnergy);
  }
}
