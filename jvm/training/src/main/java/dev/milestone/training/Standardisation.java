package dev.milestone.training;

import java.util.List;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** Centres and scales the columns of a function's summary, as the training functions spread. */
final class Standardisation {
  /** Keeps a column that is rarely set from being blown up. */
  private static final double LEAST_DEVIATION = 0.5;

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
      shifts[column] = (float) -values.getMean();
      // Training says nothing of a column that never varied, so the network must not see it.
      scales[column] = deviation == 0 ? 0 : (float) (1 / Math.max(deviation, LEAST_DEVIATION));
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
