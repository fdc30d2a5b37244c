package dev.milestone.training.forecast;

import dev.milestone.core.goal.Quantity;
import dev.milestone.inference.forecast.ErrorModel;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.Likelihood;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the errors under which held-out labels are likeliest. Each kind of workload has one say.
 */
final class ErrorFit {
  private record Sample(
      double logRatio, double claimed, double disagreement, double miss, double weight) {}

  private static final int LEAST_SAMPLES = 50;

  private ErrorFit() {}

  static ErrorModel of(List<Trial> trials, Quantity quantity) {
    List<Sample> samples = new ArrayList<>();
    for (Specimen.Kind kind : Specimen.Kind.values()) {
      List<Trial> own = trials.stream().filter(trial -> trial.specimen.kind() == kind).toList();
      for (Trial trial : own) {
        for (int recipe = 0; recipe < trial.stock(); recipe++) {
          double logRatio = trial.votes.logRatio(recipe, quantity);
          double miss = Math.log(trial.outcome(recipe).of(quantity)) - logRatio;
          if (Double.isFinite(miss)) {
            double claimed = trial.votes.claimedVariance(recipe, quantity);
            double disagreement = trial.votes.disagreement(recipe, quantity);
            samples.add(
                new Sample(logRatio, claimed, disagreement, miss, 1 / Math.sqrt(own.size())));
          }
        }
      }
    }
    if (samples.size() < LEAST_SAMPLES) {
      return ErrorModel.WARY;
    }
    return model(
        Likelihood.likeliest(
            point -> surprise(model(point), samples),
            new double[] {1.5, 0.3, 0.02},
            new double[] {-1, 0.3, 0.05}));
  }

  private static ErrorModel model(double[] point) {
    return new ErrorModel(
        Math.abs(point[0]), Math.abs(point[1]), Likelihood.LEAST_ERROR + Math.abs(point[2]));
  }

  private static double surprise(ErrorModel model, List<Sample> samples) {
    double sum = 0;
    for (Sample sample : samples) {
      double error =
          Math.sqrt(model.variance(sample.claimed, sample.logRatio) + sample.disagreement);
      sum += sample.weight * Likelihood.surprise(sample.miss, error);
    }
    return sum;
  }
}
