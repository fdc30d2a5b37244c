package dev.milestone.cli;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.tune.Progress;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** The progress of {@code milestone tune} on standard error: the best so far, and the time left. */
final class TuneBar implements Progress, AutoCloseable {
  private static final int PER_CENT = 100;

  /** A log gets a line now and then, not one a second. */
  private static final int LOG_MILLIS = 10_000;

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
  @SuppressWarnings("SystemConsoleNull") // On Java 17 it is null unless there is a terminal.
  public synchronized void show(double spent, int trials, Figures best, Figures stock) {
    if (quiet) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("tuning")
              .setInitialMax(PER_CENT)
              .setStyle(ProgressBarStyle.ASCII)
              .setMaxRenderedLength(110)
              .setUpdateIntervalMillis(System.console() == null ? LOG_MILLIS : 1000)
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
