package dev.milestone.training;

import dev.milestone.inference.FunctionEncoder;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Centres and scales the columns of a function's summary, as the training functions spread. */
final class Standardisation {
  /** The least deviations assumed. They mute the graph's many rare columns, but not the facts. */
  private static final double GRAPH_DEVIATION = 2;

  private static final double FACT_DEVIATION = 0.5;

  private final float[] shifts;
  private final float[] scales;

  Standardisation(List<Example> examples, int width) {
    shifts = new float[width];
    scales = new float[width];
    for (int column = 0; column < width; column++) {
      SummaryStatistics values = new SummaryStatistics();
      for (Example example : examples) {
        values.addValue(example.function().summary(column));
      }
      double deviation = values.getStandardDeviation();
      double least = column < FunctionEncoder.summaryWidth(0) ? GRAPH_DEVIATION : FACT_DEVIATION;
      shifts[column] = (float) -values.getMean();
      // Training says nothing of a column that never varied, so the network must not see it.
      scales[column] = deviation == 0 ? 0 : (float) (1 / Math.max(deviation, least));
    }
  }

  int width() {
    return shifts.length;
  }

  <T, N> T apply(Algebra<T, N> algebra, T summaries) {
    return algebra.multiply(
        algebra.add(summaries, algebra.constant(shifts)), algebra.constant(scales));
  }
}
