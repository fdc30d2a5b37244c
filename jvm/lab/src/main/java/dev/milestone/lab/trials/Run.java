package dev.milestone.lab.trials;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One invocation of {@code milestone tune}, as far as it got.
 *
 * @param number counts the runs of a database from 1
 * @param result null while it goes on, and for good if it was killed
 */
public record Run(long number, Start start, List<Step> steps, @Nullable Result result) {
  /** The best of a run in which no trial has beaten stock. */
  public static final int STOCK = -1;

  public Run {
    steps = List.copyOf(steps);
  }

  /**
   * What is known before the first trial.
   *
   * @param energySource by name, such as "RAPL"; empty if energy is not taken
   * @param energyMeasured false for a model
   */
  public record Start(
      Subject subject,
      Goal goal,
      String search,
      long seed,
      Instant time,
      String energySource,
      boolean energyMeasured,
      Figures stock) {}

  /**
   * A trial's place in the run.
   *
   * @param seconds since the start
   * @param reused whether its figures came from the database, without a run
   * @param note what was tried, in a few words
   * @param best the index of the best step so far, this one included, or {@link #STOCK}
   */
  public record Step(Trial trial, double seconds, boolean reused, String note, int best) {}
}
