package dev.milestone.training.ir2score;

import dev.milestone.inference.forecast.ErrorModel;
import dev.milestone.inference.forecast.ScorerCalibration;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.Likelihood;
import dev.milestone.training.ir2score.Verdicts.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Finds the calibration under which the measurements are likeliest. */
final class CalibrationFit {
  private record Sample(double predicted, double ownError, double measured, double weight) {}

  private static final double MOST_TRUST = 1.25;

  private CalibrationFit() {}

  static ScorerCalibration of(List<Verdicts> functions) {
    List<Sample> samples = samples(functions);
    double[] start = {0.8, 0.05, 0.8, 0.3};
    return calibration(
        Likelihood.likeliest(
            point -> surprise(calibration(point), samples),
            start,
            new double[] {-0.3, 0.05, -0.4, 0.2}));
  }

  /** A kind with four times the labels has only twice the say. */
  private static List<Sample> samples(List<Verdicts> functions) {
    Map<Specimen.Kind, List<Verdict>> kinds = new EnumMap<>(Specimen.Kind.class);
    for (Verdicts function : functions) {
      kinds
          .computeIfAbsent(function.kind(), kind -> new ArrayList<>())
          .addAll(function.candidates());
    }
    List<Sample> samples = new ArrayList<>();
    for (List<Verdict> verdicts : kinds.values()) {
      for (Verdict verdict : verdicts) {
        samples.add(
            new Sample(
                Math.log(verdict.forecast().ratio()),
                verdict.forecast().error(),
                Math.log(verdict.measured()),
                1 / Math.sqrt(verdicts.size())));
      }
    }
    return samples;
  }

  private static ScorerCalibration calibration(double[] point) {
    return new ScorerCalibration(
        Math.min(Math.abs(point[0]), MOST_TRUST),
        new ErrorModel(
            Math.abs(point[2]), Math.abs(point[3]), Likelihood.LEAST_ERROR + Math.abs(point[1])));
  }

  private static double surprise(ScorerCalibration calibration, List<Sample> samples) {
    double sum = 0;
    for (Sample sample : samples) {
      double error = calibration.error(sample.predicted, sample.ownError);
      double miss = sample.measured - calibration.trust() * sample.predicted;
      sum += sample.weight * Likelihood.surprise(miss, error);
    }
    return sum;
  }
}
