package dev.milestone.training;

import dev.milestone.inference.FunctionEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Centres and scales the columns of a network's input, as the training rows spread. */
public final class Standardisation {
  /** The least deviations assumed. They mute the graph's many rare columns, but not the facts. */
  private static final double GRAPH_DEVIATION = 2;

  private static final double FACT_DEVIATION = 0.5;

  private final float[] shifts;
  private final float[] scales;

  private Standardisation(float[] shifts, float[] scales) {
    this.shifts = shifts;
    this.scales = scales;
  }

  /** For the size models' summaries of functions. */
  Standardisation(List<Example> examples, int width) {
    this(new float[width], new float[width]);
    for (int column = 0; column < width; column++) {
      SummaryStatistics values = new SummaryStatistics();
      for (Example example : examples) {
        values.addValue(example.function().summary(column));
      }
      double least = column < FunctionEncoder.summaryWidth(0) ? GRAPH_DEVIATION : FACT_DEVIATION;
      fit(column, values, least);
    }
  }

  /** Assumes for each column at least the given deviation. */
  public static Standardisation of(List<float[]> rows, int width, IntToDoubleFunction least) {
    Standardisation fitted = new Standardisation(new float[width], new float[width]);
    for (int column = 0; column < width; column++) {
      SummaryStatistics values = new SummaryStatistics();
      for (float[] row : rows) {
        values.addValue(row[column]);
      }
      fitted.fit(column, values, least.applyAsDouble(column));
    }
    return fitted;
  }

  /** The one that was applied under this name in the model whose weights these are. */
  public static Optional<Standardisation> stored(
      String name, int width, Map<String, float[]> weights) {
    float[] shifts = weights.getOrDefault(name + "_shifts", new float[0]);
    float[] scales = weights.getOrDefault(name + "_scales", new float[0]);
    return shifts.length == width && scales.length == width
        ? Optional.of(new Standardisation(shifts, scales))
        : Optional.empty();
  }

  private void fit(int column, SummaryStatistics values, double leastDeviation) {
    double deviation = values.getStandardDeviation();
    shifts[column] = (float) -values.getMean();
    // Training says nothing of a column that never varied, so the network must not see it.
    scales[column] = deviation == 0 ? 0 : (float) (1 / Math.max(deviation, leastDeviation));
  }

  public int width() {
    return shifts.length;
  }

  public <T, N> T apply(Algebra<T, N> algebra, T rows) {
    return algebra.multiply(algebra.add(rows, algebra.constant(shifts)), algebra.constant(scales));
  }

  /** Applies it so that {@link #stored} finds it in the exported model. */
  public <T, N> T apply(Algebra<T, N> algebra, String name, T rows) {
    return algebra.multiply(
        algebra.add(rows, algebra.constant(name + "_shifts", shifts)),
        algebra.constant(name + "_scales", scales));
  }
}
