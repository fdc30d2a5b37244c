package dev.milestone.core.forecast;

/**
 * A predicted ratio to stock.
 *
 * @param ratio the median of what a measurement would give
 * @param error the standard deviation of that measurement's logarithm
 */
public record Forecast(double ratio, double error) {
  /** The ratio so many standard deviations on the bad side. */
  public double bound(double deviations) {
    return ratio * Math.exp(deviations * error);
  }
}
