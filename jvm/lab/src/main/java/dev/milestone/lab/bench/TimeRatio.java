package dev.milestone.lab.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * Run time as a ratio to stock, with a 95% interval for the mean. The interval is about the noise
 * in timing these programs, not about other programs. A count from one run has no width.
 */
public record TimeRatio(Ratio ratio, double low, double high) {
  /** A program's times and stock's. Those at one index are from the same round. */
  public record Rounds(String project, List<Long> times, List<Long> stock) {}

  /** Student's interval on the logarithms of each round's ratio, so that a drift cancels. */
  public static TimeRatio of(List<Rounds> programs) {
    Map<String, Double> ratios = new LinkedHashMap<>();
    double variance = 0;
    long fewest = Long.MAX_VALUE;
    for (Rounds program : programs) {
      SummaryStatistics logs = new SummaryStatistics();
      for (int round = 0; round < program.times().size(); round++) {
        logs.addValue(
            Math.log(
                Pairing.ratio(
                    (double) program.times().get(round), (double) program.stock().get(round))));
      }
      ratios.put(program.project(), Math.exp(logs.getMean()));
      variance += logs.getVariance() / (double) logs.getN();
      fewest = Math.min(fewest, logs.getN());
    }
    double quantile =
        fewest < 2 ? 0 : new TDistribution((double) fewest - 1).inverseCumulativeProbability(0.975);
    double spread = Math.exp(quantile * Math.sqrt(variance) / programs.size());
    Ratio ratio = Ratio.ofProjects(ratios);
    return new TimeRatio(ratio, ratio.mean() / spread, ratio.mean() * spread);
  }
}
