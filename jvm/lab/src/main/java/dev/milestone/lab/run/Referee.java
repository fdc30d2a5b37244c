package dev.milestone.lab.run;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Estimates a race's ratio in one quantity, and says when more runs would not pay. Three pairs say
 * little about their own noise, so it remembers the noise of recent races. Its values are the
 * logarithms of each pair's ratio.
 */
final class Referee {
  enum Verdict {
    OPEN,
    LOST,
    SETTLED
  }

  private static final double LEAST_NOISE = 0.002;
  private static final int GAPS_KEPT = 40;
  private static final int WEIGHT_OF_MEMORY = 4;
  // A trimmed mean errs by this much more than a mean, on normal noise.
  private static final double PRICE_OF_TRIMMING = 1.15;
  private static final double TIGHT = 0.01;
  private static final double CLEAR = 0.7;
  private static final double BEYOND_AN_OUTLIER = 0.45;
  private static final int FEWEST_PAIRS = 3;
  private static final int PAIRS_WITHOUT_PROMISE = 4;
  static final int MOST_PAIRS = 10;

  // Differences between successive pairs of a race, in which the true ratio cancels.
  private final Deque<Double> gaps = new ArrayDeque<>();

  /** Starts from the noise of one run. */
  Referee(double noise) {
    for (int i = 0; i < WEIGHT_OF_MEMORY; i++) {
      gaps.add(2 * noise / Robust.NORMAL_DEVIATION_PER_MAD);
    }
  }

  Estimate estimate(double[] pairs) {
    return centre(pairs).asRatio(pairs.length);
  }

  /** A candidate has lost when its ratio is beyond 1 + margin. */
  Verdict judge(double[] pairs, double margin) {
    Robust ratio = centre(pairs);
    double reach = ratio.reach(0.025);
    double bar = Math.log1p(margin);
    double best = Arrays.stream(pairs).min().orElseThrow();
    if (pairs.length < FEWEST_PAIRS) {
      double doubt = pairs.length == 1 ? BEYOND_AN_OUTLIER + 2 * noise() : noise();
      return best > bar + doubt ? Verdict.LOST : Verdict.OPEN;
    }
    if (ratio.centre() - reach > bar) {
      return Verdict.LOST;
    }
    boolean clear = reach < CLEAR * Math.abs(ratio.centre());
    boolean promising = ratio.centre() < -Math.max(TIGHT / 2, ratio.error() / 2);
    return reach < TIGHT
            || clear
            || pairs.length >= (promising ? MOST_PAIRS : PAIRS_WITHOUT_PROMISE)
        ? Verdict.SETTLED
        : Verdict.OPEN;
  }

  /** Takes in the noise of a finished race. */
  void learn(double[] pairs) {
    for (int i = 1; i < pairs.length; i++) {
      gaps.addLast(Math.abs(pairs[i] - pairs[i - 1]));
      if (gaps.size() > GAPS_KEPT) {
        gaps.removeFirst();
      }
    }
  }

  /** The standard deviation of one pair. */
  private double noise() {
    double gap = Robust.median(gaps.stream().mapToDouble(Double::doubleValue).toArray());
    return Math.max(LEAST_NOISE, Robust.NORMAL_DEVIATION_PER_MAD * gap / Math.sqrt(2));
  }

  private Robust centre(double[] pairs) {
    int freedom = WEIGHT_OF_MEMORY + pairs.length - 1;
    double own = Robust.spread(pairs);
    double variance =
        (WEIGHT_OF_MEMORY * noise() * noise() + (pairs.length - 1) * own * own) / freedom;
    return new Robust(
        Robust.trimmedMean(pairs), PRICE_OF_TRIMMING * Math.sqrt(variance / pairs.length), freedom);
  }
}
