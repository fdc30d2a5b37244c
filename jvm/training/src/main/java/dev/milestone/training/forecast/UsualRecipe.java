package dev.milestone.training.forecast;

import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * A recipe that helps real programs as a whole, or stock if there is none.
 *
 * @param gain the mean share of a train program's time that it saves
 * @param error the standard error of that mean
 * @param validationGain the same mean over the validation programs
 */
public record UsualRecipe(String recipe, double gain, double error, double validationGain) {
  static final UsualRecipe STOCK = new UsualRecipe(Recipe.STOCK.toString(), 0, 0, 0);

  private static final int LEAST_PROGRAMS = 3;
  private static final double MOST_GROWTH = 1.04;

  /** Only the best on the train programs is tried on the validation ones. */
  static UsualRecipe of(List<Recipe> book, List<Specimen> train, List<Specimen> validation) {
    UsualRecipe best = STOCK;
    for (Recipe recipe : book) {
      SummaryStatistics gains = gains(recipe, train);
      double error = gains.getStandardDeviation() / Math.sqrt((double) gains.getN());
      if (gains.getN() >= LEAST_PROGRAMS
          && gains.getMean() > Math.max(error, best.gain)
          && growth(recipe, train) <= MOST_GROWTH
          && !LoopActions.isIn(recipe)) {
        double confirmed = gains(recipe, validation).getMean();
        best = new UsualRecipe(recipe.toString(), gains.getMean(), error, confirmed);
      }
    }
    return best.validationGain > 0 ? best : STOCK;
  }

  /** A program's timed functions that lack the label are taken to be like those that have it. */
  private static SummaryStatistics gains(Recipe recipe, List<Specimen> specimens) {
    SummaryStatistics gains = new SummaryStatistics();
    for (List<Specimen> program :
        programs(specimens).stream()
            .collect(Collectors.groupingBy(Specimen::workload, TreeMap::new, Collectors.toList()))
            .values()) {
      double saved = 0;
      double labelled = 0;
      double timed = 0;
      for (Specimen specimen : program) {
        Label label = specimen.labels().get(recipe);
        timed += specimen.share();
        if (label != null && Double.isFinite(label.ratios().seconds())) {
          labelled += specimen.share();
          saved += specimen.share() * (1 - label.ratios().seconds());
        }
      }
      if (labelled > 0) {
        gains.addValue(saved / labelled * timed);
      }
    }
    return gains;
  }

  private static double growth(Recipe recipe, List<Specimen> specimens) {
    double before = 0;
    double after = 0;
    for (Specimen specimen : programs(specimens)) {
      Label label = specimen.labels().get(recipe);
      if (label != null && Double.isFinite(label.ratios().bytes())) {
        before += specimen.situation().bytes();
        after += specimen.situation().bytes() * label.ratios().bytes();
      }
    }
    return after / before;
  }

  private static List<Specimen> programs(List<Specimen> specimens) {
    return specimens.stream().filter(one -> one.kind() == Specimen.Kind.PROGRAM).toList();
  }
}
