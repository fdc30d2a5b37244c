package dev.milestone.lab.format;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;

/** A linear axis. A value beyond its ends is drawn at the end. */
public record Scale(double low, double high, boolean isWhole, boolean isUpright) {
  private static final int MOST_TICKS = 6;

  /** Noise of a tenth of a per cent should not fill the plot. */
  private static final double LEAST_SPAN = 0.02;

  /** A round value on the axis. */
  public record Tick(String place, String label) {
    public double value() {
      return Double.parseDouble(label);
    }
  }

  /** Holds stock's 1 and the ratios, with some room at each end. */
  public static Scale ofRatios(DoubleSummaryStatistics ratios, boolean isUpright) {
    double low = Math.min(1, ratios.getMin());
    double high = Math.max(1, ratios.getMax());
    double room =
        Math.max(high - low, LEAST_SPAN) * 0.08 + Math.max(0, LEAST_SPAN - high + low) / 2;
    return new Scale(Math.max(0, low - room), high + room, false, isUpright);
  }

  /** How far a value lies from the left or the top, from 0 to 1. */
  public double share(double value) {
    double share = Math.max(0, Math.min(1, (value - low) / (high - low)));
    return isUpright ? 1 - share : share;
  }

  public String place(double value) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share(value));
  }

  /** At the multiples of 1, 2 or 5 times a power of ten. */
  public List<Tick> ticks() {
    double least = Math.max(isWhole ? 1 : 0, (high - low) / MOST_TICKS);
    BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen((int) Math.floor(Math.log10(least)));
    BigDecimal step =
        List.of(1, 2, 5, 10).stream()
            .map(factor -> power.multiply(BigDecimal.valueOf(factor)))
            .filter(candidate -> candidate.doubleValue() >= least)
            .findFirst()
            .orElseThrow()
            .stripTrailingZeros();
    List<Tick> ticks = new ArrayList<>();
    for (long n = (long) Math.ceil(low / step.doubleValue()); n * step.doubleValue() <= high; n++) {
      BigDecimal value = step.multiply(BigDecimal.valueOf(n));
      ticks.add(new Tick(place(value.doubleValue()), n == 0 ? "0" : value.toPlainString()));
    }
    return ticks;
  }
}
