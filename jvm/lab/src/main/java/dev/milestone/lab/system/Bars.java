package dev.milestone.lab.system;

import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress bars on standard error, which read the same in any locale and in a log. */
public final class Bars {
  /** A log gets a line now and then, not one a second. */
  private static final int LOG_MILLIS = 10_000;

  private Bars() {}

  @SuppressWarnings("SystemConsoleNull") // On Java 17 it is null unless there is a terminal.
  public static ProgressBarBuilder of(String task, long steps) {
    return new ProgressBarBuilder()
        .setTaskName(task)
        .setInitialMax(steps)
        .setStyle(ProgressBarStyle.ASCII)
        .setUpdateIntervalMillis(System.console() == null ? LOG_MILLIS : 1000);
  }
}
