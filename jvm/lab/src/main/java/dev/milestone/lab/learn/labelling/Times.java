package dev.milestone.lab.learn.labelling;

import dev.milestone.lab.run.Robust;

/** The typical time of some code over a few runs, with its standard error. Both are in seconds. */
record Times(double seconds, double error) {
  /** A few runs say little of their own noise, so stock's counts as so many more. */
  private static final int WEIGHT_OF_STOCK = 3;

  /** A trimmed mean errs by this much more than a mean, on normal noise. */
  private static final double PRICE_OF_TRIMMING = 1.15;

  static Times of(double[] runs) {
    return new Times(
        Robust.trimmedMean(runs), PRICE_OF_TRIMMING * Robust.spread(runs) / Math.sqrt(runs.length));
  }

  /** A candidate's, whose runs are taken to be about as noisy as stock's. */
  static Times beside(double[] runs, double[] stock) {
    double seconds = Robust.trimmedMean(runs);
    double usual = Robust.trimmedMean(stock);
    double borrowed = usual > 0 ? Robust.spread(stock) * seconds / usual : 0;
    double own = Robust.spread(runs);
    double variance =
        (WEIGHT_OF_STOCK * borrowed * borrowed + (runs.length - 1) * own * own)
            / (WEIGHT_OF_STOCK + runs.length - 1);
    return new Times(seconds, PRICE_OF_TRIMMING * Math.sqrt(variance / runs.length));
  }

  Times minus(Times other) {
    return new Times(seconds - other.seconds, Math.hypot(error, other.error));
  }

  Times plus(Times other, double weight) {
    return new Times(seconds + weight * other.seconds, Math.hypot(error, weight * other.error));
  }
}
