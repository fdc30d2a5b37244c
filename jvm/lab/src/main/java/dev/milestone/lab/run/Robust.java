package dev.milestone.lab.run;

import java.util.Arrays;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** A centre and its standard error, such that a few wild values move neither. */
public record Robust(double centre, double error, double freedom) {
  static final double NORMAL_DEVIATION_PER_MAD = 1.4826;
  private static final double TRIMMED_AT_EACH_END = 0.2;

  /** NaN for no values. */
  public static double median(double[] values) {
    return new Median().evaluate(values);
  }

  /** The standard deviation, as the median absolute deviation gives it. */
  public static double spread(double[] values) {
    double median = median(values);
    return NORMAL_DEVIATION_PER_MAD
        * median(Arrays.stream(values).map(value -> Math.abs(value - median)).toArray());
  }

  /** The 20% trimmed mean, which for three or four values is the median. */
  public static double trimmedMean(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    int trimmed = trimmed(values.length);
    return StatUtils.mean(sorted, trimmed, sorted.length - 2 * trimmed);
  }

  /** The trimmed mean of five or more values, with Tukey and McLaughlin's standard error. */
  static Robust of(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    int trimmed = trimmed(sorted.length);
    int kept = sorted.length - 2 * trimmed;
    double lowest = sorted[trimmed];
    double highest = sorted[trimmed + kept - 1];
    double[] winsorised =
        Arrays.stream(sorted).map(value -> Math.max(lowest, Math.min(highest, value))).toArray();
    double squares = StatUtils.variance(winsorised) * (sorted.length - 1);
    return new Robust(trimmedMean(sorted), Math.sqrt(squares / kept / (kept - 1)), kept - 1);
  }

  /** How far the truth may lie on one side of the centre, save with the given probability. */
  double reach(double risk) {
    return error * new TDistribution(null, freedom).inverseCumulativeProbability(1 - risk);
  }

  /** For values that are logarithms of ratios. */
  Estimate asRatio(int runs) {
    double reach = reach(0.025);
    return new Estimate(Math.exp(centre), Math.exp(centre - reach), Math.exp(centre + reach), runs);
  }

  private static int trimmed(int count) {
    return count < 3 ? 0 : Math.max(1, (int) (TRIMMED_AT_EACH_END * count));
  }
}
