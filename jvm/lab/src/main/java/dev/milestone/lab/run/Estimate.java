package dev.milestone.lab.run;

/** A measured ratio, with its 95% interval and the number of paired runs behind it. */
public record Estimate(double ratio, double low, double high, int runs) {
  /** The ratio of a thing to itself, or of two figures that have no noise. */
  public static Estimate exact(double ratio) {
    return new Estimate(ratio, ratio, ratio, 0);
  }
}
