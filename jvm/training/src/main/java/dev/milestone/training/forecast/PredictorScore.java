package dev.milestone.training.forecast;

import dev.milestone.core.goal.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;

/**
 * How a predictor did on functions that it did not learn from. A miss is the mean absolute error of
 * a ratio's logarithm.
 *
 * @param stockMiss the miss in time of a forecast that nothing changes
 * @param ranking the mean of Spearman's correlation over each function's times
 * @param withinOne the share of the times within one stated error of the forecast
 * @param gain the share of the time that the recipes with the best forecast save
 */
public record PredictorScore(
    String functions,
    String predictor,
    int labels,
    double timeMiss,
    double stockMiss,
    double sizeMiss,
    double energyMiss,
    double ranking,
    double withinOne,
    double withinTwo,
    double gain) {
  public static final String HEADING =
      "functions           predictor labels   time (stock)   size energy  ranking  in 1 sd  in 2 sd    gain";

  private static final int LEAST_RANKED = 4;

  private record Miss(double measured, double predicted, double error) {
    double size() {
      return Math.abs(measured - predicted);
    }
  }

  static PredictorScore of(String functions, String predictor, Panel panel) {
    List<Miss> times = misses(panel.trials(), Quantity.TIME);
    return new PredictorScore(
        functions,
        predictor,
        times.size(),
        mean(times),
        times.stream().mapToDouble(miss -> Math.abs(miss.measured)).average().orElse(0),
        mean(misses(panel.trials(), Quantity.SIZE)),
        mean(misses(panel.trials(), Quantity.ENERGY)),
        panel.trials().stream()
            .mapToDouble(PredictorScore::ranking)
            .filter(Double::isFinite)
            .average()
            .orElse(0),
        share(times, deviations -> deviations <= 1),
        share(times, deviations -> deviations <= 2),
        panel.gain(Strategy.ARGMIN, Panel.SPEED));
  }

  private static List<Miss> misses(List<Trial> trials, Quantity quantity) {
    List<Miss> misses = new ArrayList<>();
    for (Trial trial : trials) {
      IntStream.range(0, trial.stock())
          .mapToObj(
              recipe ->
                  new Miss(
                      Math.log(trial.outcome(recipe).of(quantity)),
                      trial.outlook.logRatio(recipe, quantity),
                      trial.outlook.error(recipe, quantity)))
          .filter(miss -> Double.isFinite(miss.measured))
          .forEach(misses::add);
    }
    return misses;
  }

  private static double mean(List<Miss> misses) {
    return misses.stream().mapToDouble(Miss::size).average().orElse(0);
  }

  private static double share(List<Miss> misses, DoublePredicate within) {
    return misses.stream()
        .mapToInt(miss -> within.test(miss.size() / miss.error) ? 1 : 0)
        .average()
        .orElse(0);
  }

  private static double ranking(Trial trial) {
    List<Miss> times = misses(List.of(trial), Quantity.TIME);
    return times.size() < LEAST_RANKED
        ? Double.NaN
        : new SpearmansCorrelation()
            .correlation(
                times.stream().mapToDouble(Miss::measured).toArray(),
                times.stream().mapToDouble(Miss::predicted).toArray());
  }

  public String line() {
    return String.format(
        Locale.ROOT,
        "%-19s %-9s %6d %6.3f (%5.3f) %6.3f %6.3f %8.2f %7.0f%% %7.0f%% %6.1f%%",
        functions,
        predictor,
        labels,
        timeMiss,
        stockMiss,
        sizeMiss,
        energyMiss,
        ranking,
        100 * withinOne,
        100 * withinTwo,
        100 * gain);
  }
}
