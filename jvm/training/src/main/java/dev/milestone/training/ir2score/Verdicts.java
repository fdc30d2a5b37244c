package dev.milestone.training.ir2score;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** What one scorer says of one function's timed candidates, beside what was measured. */
record Verdicts(Specimen.Kind kind, List<Verdict> candidates) {
  /**
   * One candidate whose code differs from stock's.
   *
   * @param measured its time as a ratio to stock's
   * @param shortlisted whether the policy would have it compiled
   */
  record Verdict(Forecast forecast, double measured, boolean shortlisted) {
    /** Of the logarithm. */
    double miss() {
      return Math.log(measured / forecast.ratio());
    }
  }

  Forecast forecast(int candidate) {
    return candidates.get(candidate).forecast;
  }

  /** The same candidates under other forecasts, which are asked for by place. */
  Verdicts with(IntFunction<Forecast> forecasts) {
    List<Verdict> others = new ArrayList<>();
    for (Verdict one : candidates) {
      others.add(new Verdict(forecasts.apply(others.size()), one.measured, one.shortlisted));
    }
    return new Verdicts(kind, others);
  }

  /** The measured ratio of the candidate that is forecast to be fastest; stock is one of them. */
  double freePick() {
    return pick(candidates, 0);
  }

  /** The measured ratio of what a compile takes: a clear gain from the shortlist, or stock. */
  double cautiousPick(double caution) {
    return pick(candidates.stream().filter(Verdict::shortlisted).toList(), caution);
  }

  private static double pick(List<Verdict> offered, double caution) {
    return offered.stream()
        .filter(one -> one.forecast.bound(caution) < 1)
        .min(Comparator.comparingDouble(one -> one.forecast.bound(caution)))
        .map(Verdict::measured)
        .orElse(1.0);
  }
}
