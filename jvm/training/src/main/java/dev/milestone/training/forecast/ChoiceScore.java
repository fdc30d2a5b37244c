package dev.milestone.training.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Objective;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * How several ways of choosing did on one kind of validation function.
 *
 * @param goal an objective, for the share of stock's cost that is saved; "slowed", for the share of
 *     the functions that a choice for speed makes more than 3% slower; or "budgets", for the share
 *     of the feasible ones that are met
 * @param shares by the name of the way of choosing
 */
public record ChoiceScore(String kind, int functions, String goal, Map<String, Double> shares) {
  private static final List<Aim> AIMS =
      Stream.of("speed", "energy", "mu=0.1", "mu=0.5", "mu=0.9")
          .map(objective -> Aim.of(Objective.parse(objective)))
          .toList();

  private static final int RANDOM_DRAWS = 5;

  /** Scores the given strategies, and then the baselines. */
  static List<ChoiceScore> of(Panel panel, Map<String, Strategy> given, List<Trial> train) {
    List<Trial> alike = train.stream().filter(one -> one.specimen.kind() == panel.kind()).toList();
    Map<String, Strategy> strategies = new LinkedHashMap<>(given);
    strategies.put("argmin", Strategy.ARGMIN);
    strategies.put("fixed", Strategy.fixed(alike.isEmpty() ? train : alike));
    List<ChoiceScore> scores = new ArrayList<>();
    for (Aim aim : AIMS) {
      String goal = aim.objective().toString();
      if (!panel.measuredFor(aim).isEmpty()) {
        scores.add(row(panel, goal, strategies, strategy -> panel.gain(strategy, aim)));
      }
    }
    scores.add(row(panel, "slowed", strategies, panel::slowed));
    scores.add(row(panel, "budgets", strategies, panel::budgetsMet));
    return scores;
  }

  private static ChoiceScore row(
      Panel panel,
      String goal,
      Map<String, Strategy> strategies,
      ToDoubleFunction<Strategy> score) {
    Map<String, Double> shares = new LinkedHashMap<>();
    strategies.forEach((name, strategy) -> shares.put(name, score.applyAsDouble(strategy)));
    Random random = new Random(1);
    Strategy blind =
        (trial, aim) -> {
          int[] choices = trial.measured(aim);
          return choices[random.nextInt(choices.length)];
        };
    DoubleStream draws = DoubleStream.generate(() -> score.applyAsDouble(blind));
    shares.put("random", draws.limit(RANDOM_DRAWS).average().orElseThrow());
    shares.put("oracle", score.applyAsDouble(Strategy.ORACLE));
    return new ChoiceScore(panel.name(), panel.trials().size(), goal, shares);
  }

  public String heading() {
    return "kind      functions goal    "
        + shares.keySet().stream().map("%10s"::formatted).collect(Collectors.joining());
  }

  public String line() {
    return String.format(Locale.ROOT, "%-9s %9d %-8s", kind, functions, goal)
        + shares.values().stream()
            .map(share -> String.format(Locale.ROOT, "%9.1f%%", 100 * share))
            .collect(Collectors.joining());
  }
}
