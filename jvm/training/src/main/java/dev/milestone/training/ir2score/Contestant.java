package dev.milestone.training.ir2score;

import dev.milestone.inference.forecast.ScorerCalibration;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A calibrated scorer's verdicts, and the caution that serves it best.
 *
 * @param merit what its cautious picks are worth: a gain in the logarithm of time, in which losses
 *     count several times, averaged over the kinds
 */
record Contestant(
    String name, Map<Specimen.Kind, List<Verdicts>> kinds, double caution, double merit) {
  /**
   * Most cautious first, so that a tie goes to it. Of the gains forecast within one error of stock,
   * a quarter turned out over 3% slower.
   */
  private static final double[] CAUTIONS = {3, 2.5, 2, 1.5, 1.25, 1};

  private static final double LOSS_WEIGHT = 3;

  /** What a pick costs on top of that if it is over 3% slower. */
  private static final double SLOW_DOWN_COST = 0.25;

  /** Real programs gain or lose a few per cent where loop nests gain or lose a factor. */
  private static final double PROGRAM_WEIGHT = 4;

  /** With the forecasts as the calibration corrects them. */
  static Contestant of(String name, List<Verdicts> raw, ScorerCalibration calibration) {
    return of(
        name,
        raw.stream().map(one -> one.with(at -> calibration.correct(one.forecast(at)))).toList());
  }

  static Contestant of(String name, List<Verdicts> functions) {
    Map<Specimen.Kind, List<Verdicts>> kinds = new EnumMap<>(Specimen.Kind.class);
    for (Verdicts function : functions) {
      kinds.computeIfAbsent(function.kind(), kind -> new ArrayList<>()).add(function);
    }
    double best = CAUTIONS[0];
    for (double caution : CAUTIONS) {
      if (merit(kinds, caution) > merit(kinds, best)) {
        best = caution;
      }
    }
    return new Contestant(name, kinds, best, merit(kinds, best));
  }

  private static double merit(Map<Specimen.Kind, List<Verdicts>> kinds, double caution) {
    double merit = 0;
    for (List<Verdicts> functions : kinds.values()) {
      for (Verdicts function : functions) {
        double weight = function.kind() == Specimen.Kind.PROGRAM ? PROGRAM_WEIGHT : 1;
        merit += weight * worth(function.cautiousPick(caution)) / functions.size() / kinds.size();
      }
    }
    return merit;
  }

  private static double worth(double ratio) {
    double gain = -Math.log(ratio);
    return gain >= 0
        ? gain
        : LOSS_WEIGHT * gain - (ratio > ScorerScore.Picks.SLOWER ? SLOW_DOWN_COST : 0);
  }

  List<ScorerScore> scores() {
    return kinds.entrySet().stream()
        .map(kind -> ScorerScore.of(name, kind.getKey(), kind.getValue(), caution))
        .toList();
  }
}
