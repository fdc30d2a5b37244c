package dev.milestone.lab.report;

import dev.milestone.lab.trials.Result;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a run ended. */
enum Status {
  TUNED,
  STOCK,
  OVER_BUDGET,
  UNFINISHED;

  static Status of(@Nullable Result result) {
    if (result == null) {
      return UNFINISHED;
    }
    return !result.unmet().isEmpty() ? OVER_BUDGET : result.isStock() ? STOCK : TUNED;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
