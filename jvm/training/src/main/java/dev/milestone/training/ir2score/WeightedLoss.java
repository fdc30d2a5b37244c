package dev.milestone.training.ir2score;

import ai.djl.ndarray.NDArray;
import dev.milestone.training.TorchAlgebra;
import dev.milestone.training.ir2score.Timings.Pair;
import java.util.List;

/**
 * Protean's weighted mean-square loss, on logarithms, and the likelihood of the predicted error.
 */
final class WeightedLoss {
  /** Speed-ups outside this range are rare and matter most, so they weigh more. */
  private static final double SLOW = 0.8;

  private static final double FAST = 1.5;
  private static final double OUTLYING_WEIGHT = 2;

  /** A measurement with this error weighs half as much as an exact one. */
  private static final double TOLERATED_ERROR = 0.1;

  private static final float ERROR_SHARE = 0.01f;

  private WeightedLoss() {}

  static double weight(double speedUp, double variance) {
    double weight = speedUp < SLOW || speedUp > FAST ? OUTLYING_WEIGHT : 1;
    return weight / (1 + variance / (TOLERATED_ERROR * TOLERATED_ERROR));
  }

  /** Takes the network's output for these pairs. */
  static NDArray of(TorchAlgebra torch, NDArray logarithms, List<Pair> pairs) {
    float[] truths = new float[pairs.size()];
    float[] weights = new float[pairs.size()];
    for (int row = 0; row < truths.length; row++) {
      Pair pair = pairs.get(row);
      truths[row] = (float) pair.logRatio();
      weights[row] = (float) weight(Math.exp(-pair.logRatio()), pair.variance());
    }
    NDArray squares = torch.columns(logarithms, 0, 1).sub(torch.matrix(truths, 1)).square();
    NDArray logErrors = torch.columns(logarithms, 1, 2);
    // Laplace's likelihood, since a few misses are huge. It moves the error but not the ratio.
    NDArray surprise = squares.stopGradient().sqrt().mul(logErrors.neg().exp()).add(logErrors);
    return squares.mul(torch.matrix(weights, 1)).add(torch.scaled(surprise, ERROR_SHARE)).mean();
  }
}
