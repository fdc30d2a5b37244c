package dev.milestone.training.forecast;

import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.Specimen;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The policy's unlearned twin in the speed benchmark: one recipe for every function. */
final class FixedRecipe {
  private FixedRecipe() {}

  /** The recipe with the least geometric mean of time over these functions, or stock. */
  static Recipe of(List<Recipe> book, List<Specimen> train) {
    Recipe best = Recipe.STOCK;
    double least = 0;
    for (Recipe recipe : book) {
      double[] times =
          train.stream()
              .filter(specimen -> specimen.share() > 0)
              .flatMap(specimen -> Stream.ofNullable(specimen.labels().get(recipe)))
              .mapToDouble(label -> Math.log(label.ratios().seconds()))
              .filter(Double::isFinite)
              .toArray();
      // As if each had one more label, of no change, so that one lucky label does not decide.
      double mean = Arrays.stream(times).sum() / (times.length + 1);
      if (mean < least) {
        best = recipe;
        least = mean;
      }
    }
    return best;
  }
}
