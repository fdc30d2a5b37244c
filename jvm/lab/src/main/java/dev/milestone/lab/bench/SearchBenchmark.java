package dev.milestone.lab.bench;

import static dev.milestone.lab.bench.Page.format;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Scratch;
import dev.milestone.lab.corpus.Unit;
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

  /** The report, in Markdown. */
  public String run(Consumer<String> progress) throws IOException {
    List<Workload> workloads = setup.workloads();
    Map<Map.Entry<Row, String>, SearchCounts> counts = new ConcurrentHashMap<>();
    Page page = new Page();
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
      page.section(
          "Search on " + setup.target() + (setup.every() > 1 ? ", 1 unit in " + setup.every() : ""),
          "Measured. CPU time is that of the whole compiles, start-up included."
              + (setup.options().isBlank() ? "" : " Added options: `" + setup.options() + "`."),
          table(workloads, counts));
      page.list("Warnings", "The CPU time of these files counts above.", compilers.warnings());
    }
    return page.toString();
  }

  private static SearchCounts measure(Compilers compilers, Row row, Unit unit) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      List<String> remarks = new ArrayList<>();
      Cost cost = compilers.remarking(row, unit, scratch.path().resolve("unit.o"), remarks::add);
      return SearchCounts.of(remarks, cost.cpu());
    }
  }

  private Table table(List<Workload> workloads, Map<Map.Entry<Row, String>, SearchCounts> counts) {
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
    for (Row row : rows) {
      SearchCounts all = SearchCounts.NONE;
      for (Workload workload : workloads) {
        SearchCounts own =
            counts.getOrDefault(Map.entry(row, workload.project()), SearchCounts.NONE);
        add(table, row, workload.project(), own);
        all = all.plus(own);
      }
      if (workloads.size() > 1) {
        add(table, row, "all", all);
      }
    }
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
