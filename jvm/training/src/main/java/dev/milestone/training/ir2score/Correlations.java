package dev.milestone.training.ir2score;

import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.lab.learn.Specimen;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * The size of Pearson's r between each column of a function's token and the logarithm of its time,
 * both as changes from stock's. Columns that never change are left out.
 */
public record Correlations(String source, int columns, double mean, double largest, long strong) {
  static final double STRONG = 0.3;

  static Correlations of(FeatureSource source, List<Specimen> specimens) {
    List<SimpleRegression> columns =
        Stream.generate(SimpleRegression::new).limit(source.functionWidth()).toList();
    for (Specimen specimen : specimens) {
      List<Timings.State> states = Timings.of(specimen, source).states();
      for (Timings.State state : states.subList(1, states.size())) {
        for (int column = 0; column < columns.size(); column++) {
          double change = state.tokens().column(column) - states.get(0).tokens().column(column);
          columns.get(column).addData(change, state.logRatio());
        }
      }
    }
    double[] sizes =
        columns.stream()
            .mapToDouble(one -> Math.abs(one.getR()))
            .filter(Double::isFinite)
            .toArray();
    return new Correlations(
        source.name(),
        sizes.length,
        Arrays.stream(sizes).average().orElse(0),
        Arrays.stream(sizes).max().orElse(0),
        Arrays.stream(sizes).filter(size -> size > STRONG).count());
  }
}
