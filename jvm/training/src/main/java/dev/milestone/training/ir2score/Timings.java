package dev.milestone.training.ir2score;

import dev.milestone.core.features.FunctionState;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.StateTokens;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The distinct timed states of one function. Any two make a training pair.
 *
 * @param states stock's first
 */
record Timings(Specimen.Kind kind, StateTokens input, List<State> states) {
  /**
   * A state and its time.
   *
   * @param logRatio to stock
   * @param variance of that measurement
   */
  record State(StateTokens tokens, double logRatio, double variance) {}

  /** What IR2Score learns from: how much longer the candidate takes than the base. */
  record Pair(Timings function, State base, State candidate) {
    double logRatio() {
      return candidate.logRatio - base.logRatio;
    }

    double variance() {
      return candidate.variance + base.variance;
    }
  }

  /** The least share of pairs whose base is stock, as it is in every compile. */
  private static final double AGAINST_STOCK = 0.3;

  /** Recipes that lead to one state count once, with the mean of their times. */
  static Timings of(Specimen specimen, FeatureSource source) {
    StateTokens stock = source.tokens(specimen.situation().stock());
    Map<StateTokens, List<Label>> alike = new LinkedHashMap<>();
    specimen.labels().entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getKey().toString()))
        .map(Map.Entry::getValue)
        .forEach(
            label -> {
              FunctionState candidate = label.candidate();
              if (candidate != null && isTimed(label)) {
                alike
                    .computeIfAbsent(source.tokens(candidate), key -> new ArrayList<>())
                    .add(label);
              }
            });
    alike.remove(stock);
    List<State> states = new ArrayList<>(List.of(new State(stock, 0, 0)));
    alike.forEach((tokens, labels) -> states.add(mean(tokens, labels)));
    return new Timings(specimen.kind(), source.tokens(specimen.input()), states);
  }

  static boolean isTimed(Label label) {
    return label.ratios().seconds() > 0 && Double.isFinite(label.ratios().seconds());
  }

  private static State mean(StateTokens tokens, List<Label> labels) {
    double logRatio = 0;
    double variance = 0;
    for (Label label : labels) {
      logRatio += Math.log(label.ratios().seconds()) / labels.size();
      if (Double.isFinite(label.timeError())) {
        variance += Math.pow(label.timeError() / labels.size(), 2);
      }
    }
    return new State(tokens, logRatio, variance);
  }

  /** A pair for each state but stock's, against stock or another state drawn at random. */
  List<Pair> draw(Random random) {
    List<Pair> pairs = new ArrayList<>();
    for (int candidate = 1; candidate < states.size(); candidate++) {
      int base = random.nextDouble() < AGAINST_STOCK ? 0 : random.nextInt(states.size());
      pairs.add(new Pair(this, states.get(base == candidate ? 0 : base), states.get(candidate)));
    }
    return pairs;
  }
}
