package dev.milestone.lab.run;

/** A measured ratio, with its 95% interval and the number of paired runs behind it. */
public record Estimate(double ratio, double low, double high, int runs) {
  /** The ratio of a thing to itself, or of two figures that have no noise. */
  public static Estimate exact(double ratio) {
    return new Estimate(ratio, ratio, ratio, 0);
  }

  /** The geometric mean of this and an independent estimate of the same ratio. */
  public Estimate pooledWith(Estimate other) {
    double mean = Math.sqrt(ratio * other.ratio);
    double reach =
        Math.exp(Math.hypot(Math.log(high / ratio), Math.log(other.high / other.ratio)) / 2);
    return new Estimate(mean, mean / reach, mean * reach, runs + other.runs);
  }
}
