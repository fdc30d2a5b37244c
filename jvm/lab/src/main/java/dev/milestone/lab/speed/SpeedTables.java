package dev.milestone.lab.speed;

import static dev.milestone.lab.format.Page.format;

import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import dev.milestone.lab.speed.SpeedReport.Summary;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** A {@link SpeedReport} in Markdown. */
final class SpeedTables {
  private SpeedTables() {}

  static String of(SpeedReport report) {
    Page page = new Page();
    for (Summary summary : report.summaries()) {
      List<WorkloadResult> results = SpeedReport.timed(report.workloads(), summary.group());
      String title = summary.group().title() + (summary.testOnly() ? ", test split" : "");
      String trials =
          results.stream()
              .filter(WorkloadResult::hasSearch)
              .findFirst()
              .map(result -> " A search has " + result.trials() + " trials.")
              .orElse("");
      page.section(
          title,
          "Measured speed-up over `clang -O3` on fresh runs. Size is the linked program's."
              + trials,
          rows(summary));
      if (!summary.catchUps().isEmpty()) {
        page.section(
            title + ": guided against random search",
            "By the searches' own measurements, which flatter both.",
            catchUps(summary));
      }
      if (summary.rows().stream().anyMatch(row -> row.cost() != null)) {
        page.section(
            title + ": compile cost",
            "Measured over the compiles and the link, start-up included, as ratios to stock.",
            costs(summary));
      }
      GccGain gcc = summary.gcc();
      if (gcc != null) {
        Table table = new Table("workload", "speed-up (95%)");
        table.add("geometric mean", interval(gcc.speedUp()));
        gcc.workloads().forEach((name, speedUp) -> table.add(name, interval(speedUp)));
        page.section(
            title + ": GCC, tuned", "Measured speed-up over `gcc -O3` on fresh runs.", table);
      }
      GoalTables.add(page, title, summary);
      if (!summary.testOnly()) {
        page.section(
            title + ": each workload",
            "Measured speed-ups. One marked < is slower than stock over its whole interval.",
            workloads(summary, results));
      }
    }
    page.list("Failures", "These have no part in any figure.", report.failures());
    page.list("Notes", "GCC's figures leave these out.", report.notes());
    page.list(
        "Unfinished",
        "These have rows that are built but not yet timed.",
        report.workloads().stream()
            .filter(each -> each.rows().stream().anyMatch(row -> row.works() && !row.isTimed()))
            .map(WorkloadResult::name)
            .toList());
    return page.toString();
  }

  /** One workload's speed-ups, for a line of progress. */
  static String line(WorkloadResult result) {
    return result.rows().stream()
        .map(Entry::row)
        .filter(row -> row != SpeedRow.O3 && result.timed(row).isPresent())
        .map(row -> row + " " + cell(result, row))
        .collect(Collectors.joining(", "));
  }

  private static Table rows(Summary summary) {
    boolean anyUnseen = summary.rows().stream().anyMatch(row -> row.unseen() != null);
    List<String> headings =
        new ArrayList<>(
            List.of(
                "row",
                "workloads",
                "geometric mean (95%)",
                "median",
                "worst",
                "slower",
                "over 3% slower",
                "size",
                "worst size",
                "seconds to build"));
    if (anyUnseen) {
      headings.add("unseen input (95%)");
    }
    Table table = new Table(headings);
    for (RowFigures row : withoutBudgets(summary)) {
      int count = row.workloads().size();
      List<String> cells =
          new ArrayList<>(
              List.of(
                  row.row().label(),
                  count + (count == summary.workloads() ? "" : " of " + summary.workloads()),
                  interval(row.speedUp()),
                  format("%.3f", row.median()),
                  format("%.3f %s", row.worst(), row.worstCase()),
                  Integer.toString(row.slower().size()),
                  Integer.toString(row.muchSlower().size()),
                  format("%.3f", row.size()),
                  format("%.3f", row.worstSize()),
                  format("%.1f", row.seconds())));
      if (anyUnseen) {
        cells.add(row.unseen() == null ? "" : interval(row.unseen()));
      }
      table.add(cells);
    }
    return table;
  }

  /** Budgets have tables of their own. */
  private static List<RowFigures> withoutBudgets(Summary summary) {
    return summary.rows().stream().filter(row -> row.row().budget().isEmpty()).toList();
  }

  private static Table costs(Summary summary) {
    Table table = new Table("row", "CPU time", "summed", "worst", "peak memory", "worst");
    for (RowFigures row : summary.rows()) {
      CompileCost cost = row.cost();
      if (cost != null) {
        table.add(
            row.row().label(),
            format("%.2f", cost.cpu()),
            format("%.2f", cost.summedCpu()),
            format("%.2f", cost.worstCpu()),
            format("%.2f", cost.memory()),
            format("%.2f", cost.worstMemory()));
      }
    }
    return table;
  }

  private static Table catchUps(Summary summary) {
    Table table =
        new Table("trials of random search", "workloads", "it reached", "trials of guided search");
    for (CatchUp each : summary.catchUps()) {
      table.add(
          Integer.toString(each.randomTrials()),
          Integer.toString(each.workloads()),
          format("%.3f", each.speedUp()),
          Objects.toString(each.guidedTrials(), "not reached"));
    }
    return table;
  }

  private static Table workloads(Summary summary, List<WorkloadResult> results) {
    List<SpeedRow> rows = withoutBudgets(summary).stream().map(RowFigures::row).toList();
    List<String> headings = new ArrayList<>(List.of("workload", "split", "stock ms"));
    rows.forEach(row -> headings.add(row.toString()));
    boolean anyTuned = rows.contains(SpeedRow.TUNED);
    if (anyTuned) {
      headings.addAll(List.of("tuned, 95%", "tuned size", "tuning s"));
    }
    Table table = new Table(headings);
    for (WorkloadResult result : results) {
      List<String> cells =
          new ArrayList<>(List.of(result.name(), result.split().toString(), stockTime(result)));
      rows.forEach(row -> cells.add(cell(result, row)));
      if (anyTuned) {
        cells.addAll(
            result
                .timed(SpeedRow.TUNED)
                .map(tuned -> tuning(result, tuned))
                .orElse(List.of("", "", "")));
      }
      table.add(cells);
    }
    return table;
  }

  private static List<String> tuning(WorkloadResult result, Entry tuned) {
    SpeedUp speedUp = SpeedUp.of(result, tuned.row());
    return List.of(
        format("%.2f to %.2f", speedUp.low(), speedUp.high()),
        format("%.3f", RowFigures.size(result, tuned.row())),
        format("%.0f", tuned.seconds()));
  }

  private static String stockTime(WorkloadResult result) {
    List<Long> nanos = result.timed(SpeedRow.O3).orElseThrow().nanos().get(0);
    double[] times = nanos.stream().mapToDouble(Long::doubleValue).toArray();
    return format("%.0f", StatUtils.percentile(times, 50) / 1e6);
  }

  private static String cell(WorkloadResult result, SpeedRow row) {
    if (result.timed(row).isEmpty()) {
      return result.entry(row).filter(entry -> !entry.works()).isPresent() ? "failed" : "";
    }
    SpeedUp speedUp = SpeedUp.of(result, row);
    return format("%.2f", speedUp.mean()) + (speedUp.isSlower() ? " <" : "");
  }

  private static String interval(SpeedUp speedUp) {
    return format("%.3f (%.3f to %.3f)", speedUp.mean(), speedUp.low(), speedUp.high());
  }
}
