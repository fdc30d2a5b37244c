package dev.milestone.lab.report;

import static dev.milestone.lab.trials.Examples.START;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.lab.trials.Examples;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Result.Point;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A made-up run for each way that one can end. */
final class Runs {
  static final Point STOCK =
      new Point(ProgramPlan.STOCK, "/p/plan.json", Examples.STOCK, null, null);

  private Runs() {}

  /** Times drift down to half of stock's. Every tenth trial is rejected, for one of two causes. */
  static List<Run.Step> steps(int count) {
    Random random = new Random(1);
    List<Run.Step> steps = new ArrayList<>();
    int best = Run.STOCK;
    double least = 1;
    for (int index = 0; index < count; index++) {
      double ratio = (1 - 0.5 * index / count) * Math.exp(Math.abs(random.nextGaussian()) / 3);
      Figures figures = new Figures(2 * ratio, random.nextInt(9_800, 11_500), 8 * Math.sqrt(ratio));
      ProgramPlan plan = Examples.trial(index, 1).plan();
      Trial trial = new Trial(plan, "b", null, figures, Examples.around(ratio), null, Map.of());
      if (index % 10 == 9) {
        String cause = index % 30 == 9 ? "it timed out\n" : "the check failed: ";
        trial = Trial.rejected(plan, "", cause + "case " + index);
      } else if (ratio < least) {
        least = ratio;
        best = index;
      }
      steps.add(new Run.Step(trial, 1.5 * index, index < 5, "hot: unroll-2", best));
    }
    return steps;
  }

  static Run tuned(int trials) {
    return new Run(3, START, steps(trials), Examples.result("_ZN4grid5relaxEPdi", "/p/plan.json"));
  }

  static Run ending(Result result) {
    return new Run(3, START, steps(30), result);
  }

  static Run stock() {
    return ending(
        new Result(STOCK, Examples.around(1), List.of(), List.of(), List.of(), List.of()));
  }

  static Run overBudget() {
    Point nearest = Examples.point(Examples.plan("hot", "for-size"), "/p/plan.json", 1.25, 12_100);
    return ending(
        new Result(nearest, null, List.of(Examples.BUDGET), List.of(), List.of(), List.of()));
  }

  static Run pareto() {
    Result result = Examples.result("hot", "/p/plan.json");
    Point small = Examples.point(Examples.plan("hot", "for-size"), "/p/small.json", 1.2, 9_000);
    List<Point> front = List.of(result.winner(), STOCK, small);
    return ending(
        new Result(result.winner(), null, List.of(), result.functions(), front, List.of()));
  }

  static Run unfinished(int trials) {
    return new Run(3, START, steps(trials), null);
  }

  /** As for firmware, which is never run. */
  static Run sizeOnly() {
    double none = Double.NaN;
    Run.Start start =
        new Run.Start(
            Examples.SUBJECT,
            new Goal(Objective.SIZE, List.of()),
            "guided",
            0,
            START.time(),
            "",
            false,
            new Figures(none, 1000, none));
    ProgramPlan plan = Examples.plan("hot", "no-inline");
    Figures figures = new Figures(none, 958, none);
    Trial trial = new Trial(plan, "b", null, figures, null, null, Map.of());
    Point winner = new Point(plan, "/p/plan.json", figures, null, null);
    Result result = new Result(winner, null, List.of(), List.of(), List.of(), List.of());
    return new Run(1, start, List.of(new Run.Step(trial, 1, false, "no-inline", 0)), result);
  }

  static List<Run> all() {
    return List.of(
        tuned(100),
        stock(),
        overBudget(),
        pareto(),
        unfinished(20),
        unfinished(0),
        sizeOnly(),
        tuned(1));
  }
}
