package dev.milestone.lab.bench;

import static dev.milestone.lab.format.Page.format;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** What {@code milestone bench search} measures: how much a search judges for its CPU time. */
public record SearchBenchmark(Setup setup, List<Row> rows) {
  public SearchBenchmark {
    for (Row row : rows) {
      if (row.kind() != Row.Kind.PLUGIN || row == Row.REPLAY) {
        throw new MilestoneException(
            "the row " + row + " is not a search by the plugin in clang; leave it out of --rows");
      }
    }
    setup.check(rows);
    rows = rows.stream().distinct().toList();
  }

  /** What one row did on one project, or on "all". */
  record Line(Row row, String project, SearchCounts counts) {}

  /** What was measured, with the options that were added to every row. */
  public record Report(
      Target target, int every, String options, List<Line> lines, List<String> warnings) {
    public String toMarkdown() {
      Page page = new Page();
      page.section(
          "Search on " + target + (every > 1 ? ", 1 unit in " + every : ""),
          "Measured. CPU time is that of the whole compiles, start-up included."
              + (options.isBlank() ? "" : " Added options: `" + options + "`."),
          table(lines));
      page.list("Warnings", "The CPU time of these files counts above.", warnings);
      return page.toString();
    }
  }

  public Report run(Consumer<String> progress) throws IOException {
    List<Workload> workloads = setup.workloads();
    Map<Map.Entry<Row, String>, SearchCounts> counts = new ConcurrentHashMap<>();
    try (Scratch scratch = Scratch.create();
        Compilers compilers = new Compilers(scratch.path(), setup.models(), setup.options(), 0)) {
      List<Task> tasks = new ArrayList<>();
      for (Unit unit : workloads.stream().flatMap(each -> each.units().stream()).toList()) {
        for (Row row : rows) {
          Map.Entry<Row, String> key = Map.entry(row, unit.project());
          tasks.add(
              Task.on(
                  List.of(unit),
                  () -> counts.merge(key, measure(compilers, row, unit), SearchCounts::plus)));
        }
      }
      Task.runAll("compiling", tasks, setup.threads(), progress);
      return new Report(
          setup.target(),
          setup.every(),
          setup.options(),
          lines(workloads, counts),
          compilers.warnings());
    }
  }

  private static SearchCounts measure(Compilers compilers, Row row, Unit unit) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      List<String> remarks = new ArrayList<>();
      Cost cost = compilers.remarking(row, unit, scratch.path().resolve("unit.o"), remarks::add);
      return SearchCounts.of(remarks, cost.cpu());
    }
  }

  private List<Line> lines(
      List<Workload> workloads, Map<Map.Entry<Row, String>, SearchCounts> counts) {
    List<Line> lines = new ArrayList<>();
    for (Row row : rows) {
      SearchCounts all = SearchCounts.NONE;
      for (Workload workload : workloads) {
        SearchCounts own =
            counts.getOrDefault(Map.entry(row, workload.project()), SearchCounts.NONE);
        lines.add(new Line(row, workload.project(), own));
        all = all.plus(own);
      }
      if (workloads.size() > 1) {
        lines.add(new Line(row, "all", all));
      }
    }
    return lines;
  }

  private static Table table(List<Line> lines) {
    Table table =
        new Table(
            "row",
            "project",
            "units",
            "evaluations",
            "decisions",
            "functions reused",
            "bytes saved",
            "CPU s",
            "decisions per CPU s");
    lines.forEach(line -> add(table, line.row(), line.project(), line.counts()));
    return table;
  }

  private static void add(Table table, Row row, String project, SearchCounts counts) {
    table.add(
        row.toString(),
        project,
        String.valueOf(counts.units()),
        String.valueOf(counts.evaluations()),
        String.valueOf(counts.decisions()),
        format("%.1f%%", 100 * counts.shareReused()),
        String.valueOf(counts.saved()),
        format("%.2f", counts.seconds()),
        format("%.0f", (double) counts.decisions() / counts.seconds()));
  }
}
