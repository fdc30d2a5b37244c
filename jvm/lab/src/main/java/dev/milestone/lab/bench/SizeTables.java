package dev.milestone.lab.bench;

import dev.milestone.lab.corpus.Cost;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a {@link SizeReport} out as Markdown. */
final class SizeTables {
  private final SizeReport report;
  private final List<Build.Measured> stock;
  private final StringBuilder text = new StringBuilder();

  SizeTables(SizeReport report) {
    this.report = report;
    this.stock = report.builds().stream().filter(build -> build.row() == Row.OZ).toList();
  }

  String render() {
    sizes();
    projects();
    if (!report.leads().isEmpty()) {
      leads();
    }
    costs();
    if (report.startUp() != null) {
      startUp(report.startUp());
    }
    if (!report.warnings().isEmpty()) {
      section(
          "Warnings",
          "These files count above, as the compile left them.",
          "- " + String.join("\n- ", report.warnings()) + "\n");
    }
    if (!report.failures().isEmpty()) {
      failures();
    }
    return text.toString().stripTrailing() + "\n";
  }

  private void sizes() {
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
    for (RowSummary row : report.rows()) {
      table.add(
          row.row().label(),
          size(row.perObject().mean()),
          size(row.summed().mean()),
          size(row.linked().mean()),
          size(row.code().mean()),
          row.larger() + " of " + row.objects(),
          worst(row.perObject()),
          worst(row.linked()));
    }
    section(
        "Size on " + report.target() + (report.every() > 1 ? ", 1 unit in " + report.every() : ""),
        "Measured text + data, as a ratio to stock: geometric mean over projects. The .text"
            + " column sums instructions alone.",
        table);
  }

  private void projects() {
    Table table = new Table(line("row", Build.Measured::project));
    table.add(line("objects", build -> String.valueOf(build.objects().size())));
    table.add(
        line(
            "stock's bytes",
            build ->
                String.valueOf(build.objects().stream().mapToLong(o -> o.size().total()).sum())));
    table.add(line("run, output checked", build -> build.ran() ? "yes" : "no"));
    for (RowSummary row : report.rows()) {
      if (row.row() != Row.OZ) {
        table.add(
            line(
                row.row().label(),
                build ->
                    String.join(
                        " ",
                        Stream.of(row.perObject(), row.summed(), row.linked())
                            .map(ratio -> format("%.3f", ratio.projects().get(build.project())))
                            .toList())));
      }
    }
    section("Size by project", "Each cell: per object, summed, linked.", table);
  }

  private List<String> line(String heading, Function<Build.Measured, String> cell) {
    List<String> cells = new ArrayList<>(List.of(heading));
    stock.forEach(build -> cells.add(cell.apply(build)));
    return cells;
  }

  private void leads() {
    Table table = new Table("Milestone minus", "per object", "summed", "projects won");
    for (Lead lead : report.leads()) {
      table.add(
          lead.twin().label(),
          interval(lead.perObject()),
          interval(lead.summed()),
          lead.projectsWon() + " of " + lead.projects());
    }
    section(
        "The policy against its unlearned twins",
        "Percentage points of stock's size at the same number of evaluations; below zero the"
            + " policy wins. In brackets, a 95% paired bootstrap interval over projects and objects.",
        table);
  }

  private void costs() {
    Table table = new Table("row", "CPU time", "wall time", "peak memory", "worst CPU time");
    for (RowSummary row : report.rows()) {
      addCosts(table, row.row().label(), row.cost());
      addCosts(table, row.row().label() + ", less start-up", row.costWithoutStartUp());
    }
    section(
        "Compile cost",
        format(
            "Measured, %d at a time, as a ratio to stock: geometric mean over projects, and in"
                + " brackets the worst object.",
            report.threads()),
        table);
  }

  private static void addCosts(Table table, String label, RowSummary.@Nullable Costs costs) {
    if (costs != null) {
      table.add(
          label,
          cost(costs.cpu()),
          cost(costs.wall()),
          cost(costs.memory()),
          costs.cpu().worstCase());
    }
  }

  private void startUp(StartUp startUp) {
    Cost fixed = startUp.fixed();
    Cost ordinary = startUp.ordinary();
    Table table = new Table("", "CPU time", "wall time", "peak memory");
    table.add(absolute("added by the plugin to a trivial file", fixed));
    table.add(absolute("stock on a 100-line C file", ordinary));
    table.add(
        "ratio",
        format("%.2f", fixed.cpu() / ordinary.cpu()),
        format("%.2f", fixed.wall() / ordinary.wall()),
        format("%.2f", (double) fixed.peakKilobytes() / ordinary.peakKilobytes()));
    section("Start-up", "Measured: medians of " + startUp.runs() + " interleaved runs.", table);
  }

  private void failures() {
    StringBuilder list = new StringBuilder();
    for (Build.Failed failure : report.failures()) {
      list.append(
          format("- %s, %s: %s\n", failure.row().label(), failure.project(), failure.reason()));
    }
    section("Failures", "These rows are left out above.", list);
  }

  private void section(String title, String caption, Object body) {
    text.append(format("## %s\n\n%s\n\n%s\n", title, caption, body));
  }

  private static List<String> absolute(String label, Cost cost) {
    return List.of(
        label,
        format("%.0f ms", cost.cpu() * 1000),
        format("%.0f ms", cost.wall() * 1000),
        format("%.0f MB", cost.peakKilobytes() / 1024.0));
  }

  private static String size(double ratio) {
    return format("%.4f", ratio);
  }

  private static String worst(Ratio ratio) {
    return format("%.3f", ratio.worst()) + (ratio.worst() == 1 ? "" : " " + ratio.worstCase());
  }

  private static String cost(Ratio ratio) {
    return format("%.2f (%.2f)", ratio.mean(), ratio.worst());
  }

  private static String interval(Lead.Interval interval) {
    return format(
        "%+.2f (%+.2f to %+.2f)",
        100 * interval.difference(), 100 * interval.low(), 100 * interval.high());
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private static String format(String pattern, @Nullable Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
