package dev.milestone.training.ir2score;

import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.ir2score.Verdicts.Verdict;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;

/**
 * How one scorer does on the functions of one kind, by lookup in the labels.
 *
 * @param spearman the mean rank correlation of forecasts and measurements within a function, stock
 *     included
 * @param error the root mean square of the miss in the logarithm of the ratio
 * @param covered the share of measurements within one predicted error of their forecast
 * @param free its picks among all of a function's timed candidates
 * @param cautious its picks as a compile makes them
 */
public record ScorerScore(
    String scorer,
    Specimen.Kind kind,
    int functions,
    double spearman,
    double error,
    double covered,
    Picks free,
    Picks cautious) {
  /**
   * The measured outcome of one pick for each function.
   *
   * @param speedUp the geometric mean
   * @param slower the share of functions that became over 3% slower
   */
  public record Picks(double speedUp, double slower) {
    static final double SLOWER = 1.03;

    static Picks of(DoubleStream picks) {
      double[] ratios = picks.toArray();
      return new Picks(
          Math.exp(-mean(DoubleStream.of(ratios).map(Math::log))),
          mean(DoubleStream.of(ratios).map(ratio -> ratio > SLOWER ? 1 : 0)));
    }
  }

  public static final String HEADING =
      String.format(
          "%-9s %-9s %9s %8s %6s %7s %8s %7s %9s %7s",
          "scorer",
          "kind",
          "functions",
          "spearman",
          "error",
          "covered",
          "of all",
          "slower",
          "shortlist",
          "slower");

  static ScorerScore of(
      String scorer, Specimen.Kind kind, List<Verdicts> functions, double caution) {
    List<Verdict> all = functions.stream().flatMap(one -> one.candidates().stream()).toList();
    return new ScorerScore(
        scorer,
        kind,
        functions.size(),
        mean(
            functions.stream()
                .filter(function -> function.candidates().size() >= 2)
                .mapToDouble(ScorerScore::spearman)),
        Math.sqrt(mean(all.stream().mapToDouble(one -> one.miss() * one.miss()))),
        mean(
            all.stream()
                .mapToDouble(one -> Math.abs(one.miss()) <= one.forecast().error() ? 1 : 0)),
        Picks.of(functions.stream().mapToDouble(Verdicts::freePick)),
        Picks.of(functions.stream().mapToDouble(function -> function.cautiousPick(caution))));
  }

  /** 0 where either side ranks nothing. */
  private static double spearman(Verdicts function) {
    double correlation =
        new SpearmansCorrelation()
            .correlation(
                withStock(
                    function.candidates().stream().mapToDouble(one -> one.forecast().ratio())),
                withStock(function.candidates().stream().mapToDouble(Verdict::measured)));
    return Double.isNaN(correlation) ? 0 : correlation;
  }

  private static double[] withStock(DoubleStream ratios) {
    return DoubleStream.concat(DoubleStream.of(1), ratios).toArray();
  }

  private static double mean(DoubleStream values) {
    return values.average().orElse(0);
  }

  /** A line of the table under {@link #HEADING}. */
  public String line() {
    return String.format(
        Locale.ROOT,
        "%-9s %-9s %9d %8.2f %6.3f %6.0f%% %7.3fx %6.1f%% %8.3fx %6.1f%%",
        scorer,
        kind.name().toLowerCase(Locale.ROOT),
        functions,
        spearman,
        error,
        100 * covered,
        free.speedUp,
        100 * free.slower,
        cautious.speedUp,
        100 * cautious.slower);
  }
}
