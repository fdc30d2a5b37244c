package dev.milestone.training.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.inference.forecast.Reward;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The timed functions of one kind, on which strategies are scored by lookup in the labels. */
record Panel(Specimen.Kind kind, List<Trial> trials) {
  static final Aim SPEED = Aim.of(Objective.SPEED);

  private static final double NOTICEABLY_SLOWER = 1.03;
  private static final List<Aim> BUDGETS = budgets();

  /** One for each kind that has a timed function. */
  static List<Panel> of(List<Trial> trials) {
    return Stream.of(Specimen.Kind.values())
        .map(
            kind ->
                new Panel(
                    kind,
                    trials.stream()
                        .filter(trial -> trial.isTimed() && trial.specimen.kind() == kind)
                        .toList()))
        .filter(panel -> !panel.trials.isEmpty())
        .toList();
  }

  private static List<Aim> budgets() {
    double none = Double.POSITIVE_INFINITY;
    List<Aim> aims = new ArrayList<>();
    for (double limit : new double[] {0.5, 0.8, 1.1}) {
      aims.add(new Aim(Objective.SIZE, new Figures(limit, none, none)));
      aims.add(new Aim(Objective.SIZE, new Figures(none, none, limit)));
    }
    for (double limit : new double[] {0.6, 1.2, 3}) {
      aims.add(new Aim(Objective.SPEED, new Figures(none, limit, none)));
    }
    return aims;
  }

  String name() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  /** The functions that have a label of all that this aim weighs. */
  List<Trial> measuredFor(Aim aim) {
    return trials.stream().filter(trial -> trial.measured(aim).length > 1).toList();
  }

  /**
   * The share of stock's cost that is saved, as a geometric mean over programs, kernels or
   * generated functions. A program's functions count by their share of its time.
   */
  double gain(Strategy strategy, Aim aim) {
    Map<String, Double> changes = new TreeMap<>();
    for (Trial trial : measuredFor(aim)) {
      double cost = aim.objective().cost(trial.outcome(strategy.choose(trial, aim)), Figures.STOCK);
      double share = kind == Specimen.Kind.GENERATED ? 1 : trial.specimen.share();
      changes.merge(Folds.source(trial.specimen), share * (cost - 1), Double::sum);
    }
    return 1 - Math.exp(changes.values().stream().mapToDouble(Math::log1p).average().orElse(0));
  }

  /** The share of the functions that a choice for speed makes more than 3% slower. */
  double slowed(Strategy strategy) {
    return measuredFor(SPEED).stream()
        .map(trial -> trial.outcome(strategy.choose(trial, SPEED)))
        .mapToInt(outcome -> outcome.seconds() > NOTICEABLY_SLOWER ? 1 : 0)
        .average()
        .orElse(0);
  }

  /** Of the budgets that stock or some measured recipe keeps, the share that are kept. */
  double budgetsMet(Strategy strategy) {
    int feasible = 0;
    int met = 0;
    for (Aim aim : BUDGETS) {
      Reward reward = new Reward(aim);
      for (Trial trial : measuredFor(aim)) {
        if (IntStream.of(trial.measured(aim))
            .anyMatch(choice -> reward.meetsLimits(trial.outcome(choice)))) {
          feasible++;
          met += reward.meetsLimits(trial.outcome(strategy.choose(trial, aim))) ? 1 : 0;
        }
      }
    }
    return (double) met / Math.max(feasible, 1);
  }
}
