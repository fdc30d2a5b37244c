package dev.milestone.lab.bench.interfaces;

import dev.milestone.lab.corpus.Cost;
import org.jspecify.annotations.Nullable;

/**
 * What a case took: the medians of its runs.
 *
 * @param met null if the case has no target
 */
public record Timing(
    TimedCase row, int runs, Cost cost, @Nullable Cost yardstick, @Nullable Boolean met) {
  public static Timing of(TimedCase row, int runs, Cost cost, @Nullable Cost yardstick) {
    if (row.target() == null || yardstick == null) {
      return new Timing(row, runs, cost, yardstick, null);
    }
    return new Timing(row, runs, cost, yardstick, cost.wall() <= row.target() * yardstick.wall());
  }
}
