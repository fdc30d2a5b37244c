package dev.milestone.lab.report;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * What chart.html draws. Places are percentages of the plot, so that the browser fits it to any
 * width without scaling its text, and colours come from the style sheet. XChart has neither: it
 * draws at one size, in fixed colours, with letters as outlines.
 */
record Chart(
    String across, String up, Scale horizontal, Scale vertical, Set<Mark> marks, List<Line> lines) {
  Chart(String across, String up, Scale horizontal, Scale vertical) {
    this(across, up, horizontal, vertical, new LinkedHashSet<>(), new ArrayList<>());
  }

  /** A dot, of a class of the style sheet. The label stands beside it, and the hint on hovering. */
  record Mark(String x, String y, String kind, String label, String hint) {
    int radius() {
      return kind.equals("point") ? 9 : 3;
    }
  }

  record Line(String x1, String y1, String x2, String y2, String kind) {}

  record Tick(String place, String label) {}

  /** A linear axis. A value beyond its ends is drawn at the end. */
  record Scale(double low, double high, boolean isWhole, boolean isUpright) {
    private static final int MOST_TICKS = 6;

    /** Noise of a tenth of a per cent should not fill the plot. */
    private static final double LEAST_SPAN = 0.02;

    /** Holds stock's 1 and the ratios, with some room at each end. */
    static Scale ofRatios(DoubleSummaryStatistics ratios, boolean isUpright) {
      double low = Math.min(1, ratios.getMin());
      double high = Math.max(1, ratios.getMax());
      double room =
          Math.max(high - low, LEAST_SPAN) * 0.08 + Math.max(0, LEAST_SPAN - high + low) / 2;
      return new Scale(Math.max(0, low - room), high + room, false, isUpright);
    }

    String place(double value) {
      double share = Math.max(0, Math.min(1, (value - low) / (high - low)));
      return String.format(Locale.ROOT, "%.1f%%", 100 * (isUpright ? 1 - share : share));
    }

    /** At the multiples of 1, 2 or 5 times a power of ten. */
    List<Tick> ticks() {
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
      for (long n = (long) Math.ceil(low / step.doubleValue());
          n * step.doubleValue() <= high;
          n++) {
        BigDecimal value = step.multiply(BigDecimal.valueOf(n));
        ticks.add(new Tick(place(value.doubleValue()), n == 0 ? "0" : value.toPlainString()));
      }
      return ticks;
    }
  }

  void mark(double x, double y, String kind, String label, String hint) {
    if (!Double.isNaN(x + y)) {
      boolean beyond = kind.equals("trial") && (x > horizontal.high() || y > vertical.high());
      marks.add(
          new Mark(horizontal.place(x), vertical.place(y), beyond ? "beyond" : kind, label, hint));
    }
  }

  void line(double x1, double y1, double x2, double y2, String kind) {
    if (!Double.isNaN(x1 + y1 + x2 + y2)) {
      lines.add(
          new Line(
              horizontal.place(x1),
              vertical.place(y1),
              horizontal.place(x2),
              vertical.place(y2),
              kind));
    }
  }
}
