package dev.milestone.lab.speed;

import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a campaign, and the measurements behind them.
 *
 * @param notes GCC's failures, which say nothing of clang or Milestone
 */
public record SpeedReport(
    List<Summary> summaries,
    List<String> failures,
    List<String> notes,
    List<WorkloadResult> workloads) {

  /** A group, or its test split alone. */
  public record Summary(
      Group group,
      boolean testOnly,
      int workloads,
      List<RowFigures> rows,
      List<CatchUp> catchUps,
      @Nullable Blends blends,
      List<BudgetCase> budgets,
      @Nullable EnergyFit energy,
      @Nullable GccGain gcc) {
    static Summary of(Group group, boolean testOnly, List<WorkloadResult> results) {
      return new Summary(
          group,
          testOnly,
          results.size(),
          Arrays.stream(SpeedRow.values())
              .filter(row -> row != SpeedRow.O3)
              .flatMap(row -> RowFigures.of(row, results).stream())
              .toList(),
          Stream.of(SpeedRow.RANDOM, SpeedRow.RANDOM_TWICE)
              .flatMap(row -> CatchUp.of(row, results).stream())
              .toList(),
          Blends.of(results).orElse(null),
          results.stream().flatMap(each -> BudgetCase.of(each).stream()).toList(),
          EnergyFit.of(results).orElse(null),
          GccGain.of(results).orElse(null));
    }
  }

  static SpeedReport of(List<WorkloadResult> results) {
    List<Summary> summaries = new ArrayList<>();
    for (Group group : Group.values()) {
      List<WorkloadResult> all = timed(results, group);
      List<WorkloadResult> test = all.stream().filter(each -> each.split() == Split.TEST).toList();
      if (!all.isEmpty()) {
        summaries.add(Summary.of(group, false, all));
      }
      if (!test.isEmpty() && test.size() < all.size()) {
        summaries.add(Summary.of(group, true, test));
      }
    }
    List<String> failures = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (WorkloadResult result : results) {
      for (Entry entry : result.rows()) {
        if (!entry.works()) {
          (entry.row() == SpeedRow.GCC ? notes : failures)
              .add(result.name() + ", " + entry.row().label() + ": " + entry.failure());
        }
      }
    }
    return new SpeedReport(summaries, failures, notes, results);
  }

  static List<WorkloadResult> timed(List<WorkloadResult> results, Group group) {
    return results.stream()
        .filter(each -> each.group() == group && each.timed(SpeedRow.O3).isPresent())
        .toList();
  }

  public String toJson() {
    return VersionedJson.of(this);
  }

  public String toMarkdown() {
    return SpeedTables.of(this);
  }
}
