package dev.milestone.lab.report;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.trials.Result.Point;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Trial;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's figures as ratios to stock. A paired estimate counts before a quotient of figures. */
final class Ratios {

  private final Run run;

  Ratios(Run run) {
    this.run = run;
  }

  Figures of(Trial trial) {
    return of(trial.figures(), trial.time(), trial.energy());
  }

  Figures of(Point point) {
    return of(point.figures(), point.time(), point.energy());
  }

  private Figures of(Figures figures, @Nullable Estimate time, @Nullable Estimate energy) {
    Figures stock = run.start().stock();
    return new Figures(
        time != null ? time.ratio() : figures.seconds() / stock.seconds(),
        figures.bytes() / stock.bytes(),
        energy != null ? energy.ratio() : figures.joules() / stock.joules());
  }

  /** Stock's own: 1 for each quantity that the run takes, and NaN for the others. */
  Figures ofStock() {
    return of(run.start().stock(), null, null);
  }

  /** Of the best trial up to and including this step. */
  Figures ofBest(Run.Step step) {
    return step.best() == Run.STOCK ? ofStock() : of(run.steps().get(step.best()).trial());
  }

  double cost(Figures ratios) {
    return run.start().goal().objective().cost(ratios, Figures.STOCK);
  }

  /** The one quantity that the objective is about; null for a blend. */
  @Nullable Quantity aim() {
    Objective objective = run.start().goal().objective();
    return List.of(Quantity.values()).stream()
        .filter(quantity -> objective.weight(quantity) == 1)
        .findFirst()
        .orElse(null);
  }

  static @Nullable Estimate estimate(Point point, Quantity quantity) {
    return switch (quantity) {
      case TIME -> point.time();
      case SIZE -> null;
      case ENERGY -> point.energy();
    };
  }
}
