package dev.milestone.lab.bench;

import static dev.milestone.lab.bench.RatioCells.mean;
import static dev.milestone.lab.bench.RatioCells.worst;
import static dev.milestone.lab.format.Page.format;

import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of sizes: by row, by project, under LTO, by scope and against the twins. */
record SizeTables(SizeResults results, Page page) {
  /** Each of these tunes one scope more than the one before. */
  private static final List<Row> SCOPES =
      List.of(Row.SCOPE_MODULE, Row.SCOPE_CALLGRAPH, Row.SCOPE_FUNCTION, Row.MAX);

  private static final List<String> SCOPE_NAMES =
      List.of("module", "call graph", "function", "loop");

  void write() {
    sizes(Row.OZ, "Size on " + results.title(), "stock");
    page.list(
        "Added options",
        "These followed the row's own options.",
        results.rows().stream()
            .map(RowSummary::row)
            .filter(row -> !results.options(row).isBlank())
            .map(row -> row.label() + ": `" + results.options(row) + "`")
            .toList());
    projects();
    if (results.row(Row.GCC_TUNED).isPresent()) {
      gcc();
    }
    if (results.row(Row.LTO).isPresent()) {
      lto();
    }
    if (SCOPES.stream().anyMatch(row -> row != Row.MAX && results.row(row).isPresent())) {
      scopes();
    }
    leads(results.leads());
  }

  private List<RowSummary> against(Row stock) {
    return results.rows().stream().filter(row -> row.row().stock() == stock).toList();
  }

  private void sizes(Row stock, String title, String reference) {
    Table table =
        new Table(
            "row",
            "per object",
            "summed",
            "linked",
            ".text",
            "larger",
            "worst object",
            "worst link");
    for (RowSummary row : against(stock)) {
      table.add(
          row.row().label(),
          mean(row.perObject()),
          mean(row.summed()),
          mean(row.linked()),
          mean(row.code()),
          row.larger() + " of " + row.objects(),
          worst(row.perObject()),
          worst(row.linked()));
    }
    page.section(
        title,
        "Measured text + data, as a ratio to "
            + reference
            + ": geometric mean over projects. The .text"
            + " column sums instructions alone.",
        table);
  }

  private void projects() {
    List<Build.Measured> stock = results.builds(Row.OZ);
    ProjectTable table = new ProjectTable(stock);
    table.add("objects", stock, build -> build.objects().size());
    table.add("stock's bytes", stock, SizeTables::objectBytes);
    table.add("run, output checked", stock, build -> build.ran() ? "yes" : "no");
    addRatios(table, Row.OZ, row -> Stream.of(row.perObject(), row.summed(), row.linked()));
    page.section("Size by project", "Each cell: per object, summed, linked.", table);
  }

  private void gcc() {
    sizes(Row.GCC_OS, "Size under GCC", "gcc -Os");
    ProjectTable table = new ProjectTable(results.builds(Row.GCC_OS));
    addRatios(table, Row.GCC_OS, row -> Stream.of(row.perObject(), row.summed(), row.linked()));
    page.section("Size under GCC by project", "Each cell: per object, summed, linked.", table);
  }

  private void lto() {
    Table table = new Table("row", "linked", "LTO object", ".text", "worst link", "worst object");
    for (RowSummary row : against(Row.LTO)) {
      table.add(
          row.row().label(),
          mean(row.linked()),
          mean(row.summed()),
          mean(row.code()),
          worst(row.linked()),
          worst(row.summed()));
    }
    page.section(
        "Size under LTO",
        "Measured text + data, as a ratio to stock LTO. The LTO object is the link without the C"
            + " library and start-up code; .text is its instructions.",
        table);

    List<Build.Measured> stock = results.builds(Row.LTO);
    ProjectTable projects = new ProjectTable(stock);
    projects.add("linked without LTO, bytes", results.builds(Row.OZ), b -> b.linked().total());
    projects.add("stock LTO's link, bytes", stock, build -> build.linked().total());
    projects.add("stock LTO's object, bytes", stock, SizeTables::objectBytes);
    addRatios(projects, Row.LTO, row -> Stream.of(row.linked(), row.summed()));
    page.section("Size under LTO by project", "Each cell: linked, LTO object.", projects);
  }

  private void addRatios(
      ProjectTable table, Row stock, Function<RowSummary, Stream<Ratio>> ratios) {
    for (RowSummary row : against(stock)) {
      if (row.row() != stock) {
        table.add(
            row.row().label(),
            results.builds(stock),
            build ->
                ratios
                    .apply(row)
                    .map(ratio -> format("%.3f", ratio.projects().get(build.project())))
                    .collect(Collectors.joining(" ")));
      }
    }
  }

  private static long objectBytes(Build.Measured build) {
    return build.objects().stream().mapToLong(object -> object.size().total()).sum();
  }

  private void scopes() {
    Table table = new Table("finest scope", "per object", "summed", "linked", "CPU time");
    RowSummary above = results.row(Row.OZ).orElseThrow();
    for (Row scope : SCOPES) {
      RowSummary row = results.row(scope).orElse(null);
      if (row != null) {
        table.add(
            SCOPE_NAMES.get(SCOPES.indexOf(scope)),
            step(row.perObject(), above.perObject()),
            step(row.summed(), above.summed()),
            step(row.linked(), above.linked()),
            format("%.1f", Objects.requireNonNull(row.cost()).cpu().mean()));
        above = row;
      }
    }
    page.section(
        "What each scope contributes",
        "Per cent of stock's bytes that effort=max saves with every scope down to this one, and in"
            + " brackets the points that it adds to the line above. CPU time is a ratio to stock.",
        table);
  }

  private static String step(Ratio ratio, Ratio above) {
    return format("%.2f (%+.2f)", 100 * (1 - ratio.mean()), 100 * (above.mean() - ratio.mean()));
  }

  private void leads(List<Lead> leads) {
    if (leads.isEmpty()) {
      return;
    }
    Table table = new Table("Milestone minus", "per object", "summed", "projects won");
    for (Lead lead : leads) {
      table.add(
          lead.twin().label(),
          interval(lead.perObject()),
          interval(lead.summed()),
          lead.projectsWon() + " of " + lead.projects());
    }
    page.section(
        "The policy against its unlearned twins",
        "Percentage points of stock's size at the same number of evaluations; below zero the"
            + " policy wins. In brackets, a 95% paired bootstrap interval over projects and objects.",
        table);
  }

  private static String interval(Lead.Interval interval) {
    return format(
        "%+.2f (%+.2f to %+.2f)",
        100 * interval.difference(), 100 * interval.low(), 100 * interval.high());
  }
}
