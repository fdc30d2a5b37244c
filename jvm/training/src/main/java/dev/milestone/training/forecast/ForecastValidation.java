package dev.milestone.training.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Objective;
import dev.milestone.inference.forecast.Explorer;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Predictor;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.forecast.Strategy.Shortlists;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Judges forecasting models by lookup in the labels. The exported networks make the choices. */
public final class ForecastValidation {
  /** For models that had no validation function. */
  static final double UNTESTED_CAUTION = 1;

  /** Most cautious first, so that a tie goes to it. */
  private static final double[] CAUTIONS = {2, 1.5, 1.25, 1, 0.75, 0.5, 0.25};

  /** What it costs in gain that all of a kind's functions are noticeably slower. */
  private static final double SLOWED_PRICE = 0.3;

  private static final List<Aim> AIMS =
      Stream.of(Objective.SPEED, Objective.ENERGY, Objective.blend(0.5)).map(Aim::of).toList();

  private ForecastValidation() {}

  /**
   * The share of stock's cost that a models folder's cautious choices save on these specimens, as a
   * mean over the kinds of workload and over speed, energy and mu = 0.5. Recipes without a label
   * cannot be chosen.
   */
  public static double gain(Path models, List<Specimen> specimens) {
    ForecastModels read = ForecastModels.read(models);
    try (Predictor predictor = new Predictor(read);
        Explorer explorer = new Explorer(read)) {
      return gain(
          Panel.of(Trial.of(specimens, read.book(), predictor)),
          new Shortlists(explorer).cautious(read.number(ForecastModels.CAUTION)));
    }
  }

  private static double gain(List<Panel> panels, Strategy strategy) {
    return panels.stream()
        .flatMapToDouble(panel -> AIMS.stream().mapToDouble(aim -> panel.gain(strategy, aim)))
        .average()
        .orElse(0);
  }

  /** The gain, less a price for the functions that are slowed. */
  static double merit(List<Panel> panels, Strategy strategy) {
    double slowed =
        panels.stream().mapToDouble(panel -> panel.slowed(strategy)).average().orElse(0);
    return gain(panels, strategy) - SLOWED_PRICE * slowed;
  }

  /** The caution of the highest merit. */
  static double caution(List<Panel> panels, Shortlists policy) {
    double best = UNTESTED_CAUTION;
    double highest = Double.NEGATIVE_INFINITY;
    for (double caution : panels.isEmpty() ? new double[0] : CAUTIONS) {
      double merit = merit(panels, policy.cautious(caution));
      if (merit > highest) {
        best = caution;
        highest = merit;
      }
    }
    return best;
  }
}
