package dev.milestone.lab.trials;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.run.Estimate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a finished run found.
 *
 * @param winner the best plan, or the nearest if a budget is unmet
 * @param control stock's time against stock's, in the runs that confirmed the winner
 * @param unmet the goal's budgets that the winner exceeds
 * @param front empty unless it was asked for
 * @param remarks whatever else the user should know, a sentence each
 * @param rewriting null without a rewriter
 */
public record Result(
    Point winner,
    @Nullable Estimate control,
    List<Budget> unmet,
    List<FunctionGain> functions,
    List<Point> front,
    List<String> remarks,
    @Nullable Rewriting rewriting) {
  public Result {
    unmet = List.copyOf(unmet);
    functions = List.copyOf(functions);
    front = List.copyOf(front);
    remarks = List.copyOf(remarks);
  }

  public Result(
      Point winner,
      @Nullable Estimate control,
      List<Budget> unmet,
      List<FunctionGain> functions,
      List<Point> front,
      List<String> remarks) {
    this(winner, control, unmet, functions, front, remarks, null);
  }

  public boolean isStock() {
    return winner.isStock();
  }

  /**
   * A plan that can be replayed, with its figures from fresh runs.
   *
   * @param file the plan file's absolute path; empty if none was written
   * @param time a ratio to stock, as is {@code energy}
   */
  public record Point(
      ProgramPlan plan,
      String file,
      Figures figures,
      @Nullable Estimate time,
      @Nullable Estimate energy) {
    public boolean isStock() {
      return plan.modules().isEmpty();
    }
  }

  /**
   * One function under stock and under the winner. A figure that was not taken is NaN.
   *
   * @param why the evidence for its recipe, a sentence each; the report explains the actions
   */
  public record FunctionGain(
      String job,
      String symbol,
      Recipe recipe,
      double stockSeconds,
      double seconds,
      double stockBytes,
      double bytes,
      List<String> why) {
    public FunctionGain {
      why = List.copyOf(why);
    }
  }
}
