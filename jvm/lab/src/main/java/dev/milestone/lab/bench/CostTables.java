package dev.milestone.lab.bench;

import static dev.milestone.lab.format.Page.format;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of what compiling cost. */
record CostTables(SizeResults results, Page page) {
  void write() {
    Table table = new Table("row", "CPU time", "wall time", "peak memory", "worst CPU time");
    for (RowSummary row : results.rows()) {
      add(table, row.row().label(), row.cost());
      add(table, row.row().label() + ", less start-up", row.costWithoutStartUp());
    }
    page.section(
        "Compile cost",
        format(
            "Measured, %s at a time, as a ratio to stock: geometric mean over projects, and in"
                + " brackets the worst object.%s",
            results.runs().stream()
                .map(run -> String.valueOf(run.threads()))
                .distinct()
                .collect(Collectors.joining(" or ")),
            results.row(Row.LTO).isEmpty()
                ? ""
                : " Under LTO: the compiles plus the link, as a ratio to stock LTO's."),
        table);
    if (!results.startUps().isEmpty()) {
      startUps(results.startUps());
    }
  }

  private static void add(Table table, String label, RowSummary.@Nullable Costs costs) {
    if (costs != null) {
      table.add(
          label,
          cost(costs.cpu()),
          cost(costs.wall()),
          cost(costs.memory()),
          costs.cpu().worstCase());
    }
  }

  private void startUps(List<StartUp> startUps) {
    Table table = new Table("", "CPU time", "wall time", "peak memory");
    for (StartUp startUp : startUps) {
      Cost fixed = startUp.fixed();
      Cost ordinary = startUp.ordinary();
      table.add(absolute("added by the plugin to a trivial file", fixed));
      table.add(absolute("stock on a 100-line C file", ordinary));
      table.add(
          "ratio",
          format("%.2f", fixed.cpu() / ordinary.cpu()),
          format("%.2f", fixed.wall() / ordinary.wall()),
          format("%.2f", (double) fixed.peakKilobytes() / ordinary.peakKilobytes()));
      if (startUp.replaying() != null) {
        table.add(absolute("added when replaying a plan", startUp.replaying()));
      }
    }
    page.section(
        "Start-up",
        format(
            "Measured: medians of %d interleaved runs%s.",
            startUps.get(0).runs(), startUps.size() > 1 ? ", for each report in turn" : ""),
        table);
  }

  private static List<String> absolute(String label, Cost cost) {
    return List.of(
        label,
        format("%.0f ms", cost.cpu() * 1000),
        format("%.0f ms", cost.wall() * 1000),
        format("%.0f MB", cost.peakKilobytes() / 1024.0));
  }

  private static String cost(Ratio ratio) {
    return format("%.2f (%.2f)", ratio.mean(), ratio.worst());
  }
}
