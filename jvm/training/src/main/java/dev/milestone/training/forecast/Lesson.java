package dev.milestone.training.forecast;

import ai.djl.ndarray.NDArray;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.Portrait;
import dev.milestone.inference.forecast.Votes;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.TorchAlgebra;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.function.Function;

/**
 * A training function and its labels, laid out as the first three blocks of {@link Votes}.
 *
 * @param weights what each label counts for
 * @param measured one where there is a label, and otherwise zero
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Lesson(
    Specimen specimen, Portrait portrait, float[] logRatios, float[] weights, float[] measured) {
  static final int BLOCKS = Votes.BLOCKS / 2;

  /** A time whose measurement has this error counts for half. */
  private static final double TOLERATED_ERROR = 0.08;

  private static final double SIZE_WEIGHT = 0.3;
  private static final double ENERGY_WEIGHT = 0.5;

  /** With no label to say otherwise, energy is forecast to follow time. */
  private static final float UNMEASURED_ENERGY_WEIGHT = 0.01f;

  static Lesson of(Specimen specimen, List<Recipe> book, Encoding encoding) {
    int recipes = book.size();
    int width = BLOCKS * recipes;
    Lesson lesson =
        new Lesson(
            specimen,
            encoding.portrait(specimen.situation()),
            new float[width],
            new float[width],
            new float[width]);
    double worth = worth(specimen);
    for (int recipe = 0; recipe < recipes; recipe++) {
      lesson.weights[2 * recipes + recipe] = UNMEASURED_ENERGY_WEIGHT;
      Label label = specimen.labels().get(book.get(recipe));
      if (label != null) {
        Figures ratios = Trial.ratios(specimen, label);
        double noise = Double.isFinite(label.timeError()) ? label.timeError() / TOLERATED_ERROR : 0;
        double timed = worth / (1 + noise * noise);
        lesson.set(recipe, ratios.seconds(), timed);
        lesson.set(recipes + recipe, ratios.bytes(), SIZE_WEIGHT);
        lesson.set(2 * recipes + recipe, ratios.joules() / ratios.seconds(), ENERGY_WEIGHT * timed);
      }
    }
    return lesson;
  }

  /** Code that people wrote is scarce, and it is what users compile. */
  private static double worth(Specimen specimen) {
    return specimen.kind() == Specimen.Kind.GENERATED ? 1 : 0.5 + 1.5 * Math.sqrt(specimen.share());
  }

  private void set(int column, double ratio, double weight) {
    if (Double.isFinite(ratio)) {
      logRatios[column] =
          (float) Math.max(-Votes.LARGEST_LOG, Math.min(Math.log(ratio), Votes.LARGEST_LOG));
      weights[column] = (float) weight;
      measured[column] = 1;
    }
  }

  boolean isTimed() {
    return specimen.share() > 0;
  }

  static NDArray matrix(TorchAlgebra torch, List<Lesson> batch, Function<Lesson, float[]> row) {
    int width = batch.get(0).weights.length;
    FloatBuffer rows = FloatBuffer.allocate(batch.size() * width);
    batch.forEach(lesson -> rows.put(row.apply(lesson)));
    return torch.matrix(rows.array(), width);
  }
}
