package dev.milestone.training;

import dev.milestone.core.MilestoneException;

/** How to train. On one CPU model, the same labels and options give the same files. */
public record TrainingOptions(long seed, int epochs) {
  public TrainingOptions {
    requireEpochs(epochs);
  }

  public static void requireEpochs(int epochs) {
    if (epochs < 1 || epochs > 10_000) {
      throw new MilestoneException(
          "cannot train for " + epochs + " epochs; give --epochs from 1 to 10000");
    }
  }
}
