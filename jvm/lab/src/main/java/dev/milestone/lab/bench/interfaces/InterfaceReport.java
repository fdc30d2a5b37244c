package dev.milestone.lab.bench.interfaces;

import static dev.milestone.lab.format.Page.format;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A run of {@link InterfaceBenchmark}. */
public record InterfaceReport(List<Timing> timings, List<String> failures) {
  private static final List<String> OWN = List.of("row", "runs", "wall ms", "CPU ms", "MB");
  private static final List<String> STOCK =
      List.of("stock wall ms", "stock CPU ms", "stock MB", "wall ratio", "CPU ratio");

  public String toMarkdown() {
    Page page = new Page();
    for (String title : timings.stream().map(each -> each.row().section()).distinct().toList()) {
      List<Timing> rows =
          timings.stream().filter(each -> each.row().section().equals(title)).toList();
      page.section(title, caption(rows), table(rows));
    }
    page.list("Failures", "These rows have no figures.", failures);
    return page.toString();
  }

  private static String caption(List<Timing> rows) {
    List<Timing> judged = rows.stream().filter(each -> each.met() != null).toList();
    long met = judged.stream().filter(each -> Boolean.TRUE.equals(each.met())).count();
    return "Measured: the medians of each row's runs."
        + (judged.isEmpty() ? "" : format(" %d of %d targets are met.", met, judged.size()));
  }

  /** Leaves out the columns that no row fills. */
  private static Table table(List<Timing> rows) {
    List<String> headings = new ArrayList<>(OWN);
    if (rows.stream().anyMatch(each -> each.yardstick() != null)) {
      headings.addAll(STOCK);
    }
    if (rows.stream().anyMatch(each -> each.met() != null)) {
      headings.add("target");
    }
    Table table = new Table(headings);
    for (Timing timing : rows) {
      List<String> cells = cells(timing);
      cells.addAll(Collections.nCopies(headings.size() - cells.size(), ""));
      table.add(cells);
    }
    return table;
  }

  private static List<String> cells(Timing timing) {
    Cost cost = timing.cost();
    List<String> cells =
        new ArrayList<>(List.of(timing.row().name(), Integer.toString(timing.runs())));
    cells.addAll(figures(cost));
    Cost stock = timing.yardstick();
    if (stock != null) {
      cells.addAll(figures(stock));
      cells.add(format("%.2f", cost.wall() / stock.wall()));
      cells.add(format("%.2f", cost.cpu() / stock.cpu()));
    }
    if (timing.met() != null) {
      cells.add(timing.row().target() + (timing.met() ? ": met" : ": missed"));
    }
    return cells;
  }

  private static List<String> figures(Cost cost) {
    return List.of(
        format("%,.0f", 1000 * cost.wall()),
        format("%,.0f", 1000 * cost.cpu()),
        Page.megabytes(cost.peakKilobytes()));
  }
}
