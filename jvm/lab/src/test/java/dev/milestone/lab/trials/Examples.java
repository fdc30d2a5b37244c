package dev.milestone.lab.trials;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.run.Estimate;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Made-up trials and runs. */
public final class Examples {
  public static final Figures STOCK = new Figures(2, 10_000, 8);
  public static final Budget BUDGET = new Budget(Quantity.SIZE, 1.1, true);
  public static final Subject SUBJECT = subject("make");
  public static final Run.Start START = start(SUBJECT, STOCK);

  private Examples() {}

  public static Subject subject(String build) {
    return new Subject(
        "c0ffee", build, List.of("./bench"), "./tests", "", "model", "", "", "A CPU", "/home/me");
  }

  public static Run.Start start(Subject subject, Figures stock) {
    Goal goal = new Goal(Objective.SPEED, List.of(BUDGET));
    Instant time = Instant.parse("2026-03-04T05:06:07Z");
    return new Run.Start(subject, goal, "guided", 7, time, "a test", false, stock);
  }

  public static ProgramPlan plan(String symbol, String recipe) {
    return ProgramPlan.STOCK.with(
        "a.c", new Plan(Recipe.STOCK, Map.of(symbol, Recipe.parse(recipe))));
  }

  public static Estimate around(double ratio) {
    return new Estimate(ratio, ratio * 0.98, ratio * 1.02, 12);
  }

  public static Trial trial(int index, double ratio) {
    return new Trial(
        plan("hot", "unroll-2@loop#" + (index + 1)),
        "binary" + index,
        null,
        new Figures(STOCK.seconds() * ratio, 10_000 + index, Double.NaN),
        around(ratio),
        null,
        Map.of("hot", new FunctionTime("a.c", "hot", ratio, 400)));
  }

  public static Result.Point point(ProgramPlan plan, String file, double time, double bytes) {
    Figures figures = new Figures(STOCK.seconds() * time, bytes, STOCK.joules() * 0.75);
    return new Result.Point(plan, file, figures, around(time), Estimate.exact(0.75));
  }

  /** Twice as fast as stock, and a twentieth larger. */
  public static Result result(String symbol, String file) {
    String recipe = "no-licm unroll-4@loop#2";
    Result.Point winner = point(plan(symbol, recipe), file, 0.5, 10_500);
    Result.FunctionGain gain =
        new Result.FunctionGain(
            "a.c",
            symbol,
            Recipe.parse(recipe),
            1.8,
            0.8,
            300,
            Double.NaN,
            List.of(symbol + " won."));
    return new Result(winner, around(1), List.of(), List.of(gain), List.of(), List.of());
  }
}
