package dev.milestone.lab.report;

import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.trials.Run;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as a report writes them, in any locale. */
final class Words {
  /** Stands in a table for a figure that was not taken. */
  static final String NONE = "–";

  private Words() {}

  /** The quantity's word, which for a model's energy says so. */
  static String name(Quantity quantity, Run.Start start) {
    return quantity == Quantity.ENERGY && !start.energyMeasured()
        ? "modelled energy"
        : quantity.word();
  }

  static String ratio(double ratio) {
    return Double.isFinite(ratio) ? String.format(Locale.ROOT, "%.3fx", ratio) : NONE;
  }

  /** Empty for a figure without noise. */
  static String interval(@Nullable Estimate estimate) {
    return estimate != null && hasInterval(estimate)
        ? String.format(Locale.ROOT, "%.3f to %.3f", estimate.low(), estimate.high())
        : "";
  }

  static boolean hasInterval(Estimate estimate) {
    return estimate.low() < estimate.high() && Double.isFinite(estimate.high() - estimate.low());
  }

  /** With a further digit for a share that would otherwise read as nothing. */
  static String percent(double share) {
    return String.format(Locale.ROOT, Math.abs(share) < 0.01 ? "%.2f%%" : "%.1f%%", 100 * share);
  }

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  static String duration(double seconds) {
    long whole = Math.round(seconds);
    return whole < 120 ? whole + " s" : Math.round(seconds / 60) + " min";
  }
}
