package dev.milestone.cli;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.system.Bars;
import dev.milestone.lab.tune.Progress;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;

/** The progress of {@code milestone tune} on standard error: the best so far, and the time left. */
final class TuneBar implements Progress, AutoCloseable {
  private static final int PER_CENT = 100;

  private final Goal goal;
  private final boolean quiet;
  private @Nullable ProgressBar bar;

  TuneBar(Goal goal, boolean quiet) {
    this.goal = goal;
    this.quiet = quiet;
  }

  @Override
  public synchronized void stage(String words) {
    close();
    if (!quiet) {
      System.err.println("milestone: " + words);
    }
  }

  @Override
  public synchronized void show(double spent, int trials, Figures best, Figures stock) {
    if (quiet) {
      return;
    }
    if (bar == null) {
      bar =
          Bars.of("tuning", PER_CENT)
              .setMaxRenderedLength(110)
              .startsFrom((long) (PER_CENT * spent), Duration.ZERO)
              .build();
    }
    StringJoiner ratios = new StringJoiner(", ", "trial " + trials + "; best: ", "");
    for (Quantity quantity : Quantity.values()) {
      if (goal.needs(quantity)) {
        ratios.add(
            String.format(
                Locale.ROOT, "%s %.3f", quantity.word(), best.of(quantity) / stock.of(quantity)));
      }
    }
    bar.stepTo((long) (PER_CENT * spent)).setExtraMessage(ratios.toString());
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
