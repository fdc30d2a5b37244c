package dev.milestone.training.forecast;

import dev.milestone.training.TrainingOptions;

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

  public ForecastOptions(long seed, int epochs, boolean paper) {
    this(seed, epochs, paper, false, false);
  }

  /** With the preset's own number of epochs. */
  public static ForecastOptions of(long seed, boolean paper) {
    return new ForecastOptions(seed, paper ? PAPER_EPOCHS : EPOCHS, paper);
  }
}
