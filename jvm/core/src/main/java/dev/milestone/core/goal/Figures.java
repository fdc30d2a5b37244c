package dev.milestone.core.goal;

/** What one build of a program costs. A figure that was not taken is NaN. */
public record Figures(double seconds, double bytes, double joules) {
  public double of(Quantity quantity) {
    return switch (quantity) {
      case TIME -> seconds;
      case SIZE -> bytes;
      case ENERGY -> joules;
    };
  }
}
