package dev.milestone.core.goal;

/** What one build of a program costs. A figure that was not taken is NaN. */
public record Figures(double seconds, double bytes, double joules) {
  /** The ratios of stock to itself. */
  public static final Figures STOCK = new Figures(1, 1, 1);

  public static final Figures UNKNOWN = ofSize(Double.NaN);

  /** Of a build that was not run. */
  public static Figures ofSize(double bytes) {
    return new Figures(Double.NaN, bytes, Double.NaN);
  }

  public double of(Quantity quantity) {
    return switch (quantity) {
      case TIME -> seconds;
      case SIZE -> bytes;
      case ENERGY -> joules;
    };
  }
}
