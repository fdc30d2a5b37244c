package dev.milestone.training.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Figures;
import dev.milestone.inference.forecast.Episode;
import dev.milestone.inference.forecast.Explorer;
import dev.milestone.inference.forecast.Reward;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/** A way to choose for a function. Each chooses among stock and the recipes that were measured. */
interface Strategy {
  int choose(Trial trial, Aim aim);

  /** The best of them, by its label. Lucky measurements flatter it. */
  Strategy ORACLE =
      (trial, aim) -> best(trial.measured(aim), choice -> merit(aim, trial.outcome(choice)));

  /** The best by the predictor's medians, with no policy. */
  Strategy ARGMIN =
      (trial, aim) ->
          best(trial.measured(aim), choice -> merit(aim, trial.outlook.bounds(choice, 0)));

  /** For each aim, the recipe that is best on these functions as a whole. */
  static Strategy fixed(List<Trial> trials) {
    Map<Aim, double[]> means = new HashMap<>();
    return (trial, aim) -> {
      double[] merits = means.computeIfAbsent(aim, key -> meanMerits(trials, aim, trial.stock()));
      return best(trial.measured(aim), choice -> merits[choice]);
    };
  }

  private static double[] meanMerits(List<Trial> trials, Aim aim, int stock) {
    double[] sums = new double[stock + 1];
    int[] counts = new int[stock + 1];
    for (Trial trial : trials) {
      for (int choice : trial.measured(aim)) {
        sums[choice] += merit(aim, trial.outcome(choice));
        counts[choice]++;
      }
    }
    // As if each had one more label, of no change, so that one lucky label does not decide.
    Arrays.setAll(sums, choice -> sums[choice] / (counts[choice] + 1));
    return sums;
  }

  /** What the scores count: the logarithm of the gain, or under a budget the reward. */
  private static double merit(Aim aim, Figures ratios) {
    return aim.limits().equals(Aim.NO_LIMITS)
        ? -Math.log(aim.objective().cost(ratios, Figures.STOCK))
        : new Reward(aim).of(ratios);
  }

  /** The last wins a tie, and stock is the last. */
  private static int best(int[] choices, IntToDoubleFunction merit) {
    int best = choices[0];
    double highest = Double.NEGATIVE_INFINITY;
    for (int choice : choices) {
      double own = merit.applyAsDouble(choice);
      if (own >= highest) {
        best = choice;
        highest = own;
      }
    }
    return best;
  }

  /** A policy's shortlists, each made once. */
  final class Shortlists {
    private final Explorer explorer;
    private final Map<Trial, Map<Aim, int[]>> made = new HashMap<>();

    Shortlists(Explorer explorer) {
      this.explorer = explorer;
    }

    private int[] of(Trial trial, Aim aim) {
      return made.computeIfAbsent(trial, key -> new HashMap<>())
          .computeIfAbsent(
              aim,
              key -> explorer.picks(trial.outlook, aim, Episode.MOST_PICKS, trial.unmeasured(aim)));
    }

    Strategy first() {
      return (trial, aim) -> of(trial, aim)[0];
    }

    /** The best of the shortlist and stock by their labels, as a faultless scorer would choose. */
    Strategy hindsight() {
      return (trial, aim) -> best(orStock(trial, aim), choice -> merit(aim, trial.outcome(choice)));
    }

    private int[] orStock(Trial trial, Aim aim) {
      int[] picks = of(trial, aim);
      int[] choices = Arrays.copyOf(picks, picks.length + 1);
      choices[picks.length] = trial.stock();
      return choices;
    }

    /** As a compile would: by measured size, and forecasts that err on the bad side, or stock. */
    Strategy cautious(double caution) {
      return (trial, aim) ->
          best(
              orStock(trial, aim),
              choice -> {
                Figures bounds = trial.outlook.bounds(choice, caution);
                double bytes = trial.outcome(choice).bytes();
                return merit(aim, new Figures(bounds.seconds(), bytes, bounds.joules()));
              });
    }
  }
}
