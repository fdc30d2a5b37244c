package dev.milestone.lab.speed;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One budget on one workload, as the evaluator judges it.
 *
 * @param limit a ratio to stock, as is {@code result}
 * @param result null if the build failed or its figure could not be taken; either is a miss
 * @param warned whether the plugin warned of the budget in any file
 * @param witness the build that keeps the budget best, of those made with no run of the program; a
 *     budget without one does not count
 * @param witnessWithRuns the same with the tuned and the profiled builds
 */
public record BudgetCase(
    String workload,
    Quantity quantity,
    double limit,
    @Nullable Double result,
    boolean met,
    boolean warned,
    @Nullable SpeedRow witness,
    @Nullable SpeedRow witnessWithRuns) {

  static List<BudgetCase> of(WorkloadResult workload) {
    return workload.rows().stream()
        .filter(entry -> entry.isTimed() || !entry.works())
        .flatMap(entry -> entry.row().budget().map(budget -> of(workload, entry, budget)).stream())
        .toList();
  }

  private static BudgetCase of(WorkloadResult workload, Entry entry, Budget budget) {
    Optional<Double> result = figure(workload, entry.row(), budget);
    return new BudgetCase(
        workload.name(),
        budget.quantity(),
        budget.amount(),
        result.orElse(null),
        result.filter(ratio -> ratio <= budget.amount()).isPresent(),
        entry.making() != null && entry.making().warnings() > 0,
        witness(workload, budget, false),
        witness(workload, budget, true));
  }

  private static @Nullable SpeedRow witness(
      WorkloadResult workload, Budget budget, boolean withRuns) {
    return workload.rows().stream()
        .map(Entry::row)
        .filter(row -> row.isKnownPlan(withRuns))
        .filter(row -> figure(workload, row, budget).filter(r -> r <= budget.amount()).isPresent())
        .min(Comparator.comparingDouble(row -> figure(workload, row, budget).orElseThrow()))
        .orElse(null);
  }

  private static Optional<Double> figure(WorkloadResult workload, SpeedRow row, Budget budget) {
    return new Verdicts(workload)
        .of(row)
        .map(figures -> figures.of(budget.quantity()))
        .filter(Double::isFinite);
  }
}
