package dev.milestone.lab.trials;

import dev.milestone.core.goal.Figures;
import dev.milestone.lab.run.Estimate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a source rewriter. With a patch, the run's own stock is the rewritten program's.
 *
 * @param patch its absolute path; empty if no rewrite won, and the gains are then null
 * @param original stock's figures before any rewrite
 * @param rewrite rewritten stock against the original's
 * @param total the rewritten program under the plan, against the original's stock
 */
public record Rewriting(
    String patch,
    Figures original,
    @Nullable Gain rewrite,
    @Nullable Gain total,
    List<Attempt> attempts) {
  public Rewriting {
    attempts = List.copyOf(attempts);
  }

  /** One build as ratios to another. */
  public record Gain(@Nullable Estimate time, double sizeRatio, @Nullable Estimate energy) {
    public static Gain of(Result.Point point, Figures base) {
      return new Gain(point.time(), point.figures().bytes() / base.bytes(), point.energy());
    }
  }

  /**
   * One call of the rewriter.
   *
   * @param number counts from 1 in each file
   * @param rejection the cause, and any detail on further lines; null if it was kept
   */
  public record Attempt(String file, int number, @Nullable String rejection) {}
}
