package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Program;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds one project under each row, and checks its output against stock's. The caller runs {@link
 * #bitcodeTasks}, then {@link #codeTasks}, each on any threads, and then {@link #measure}.
 */
final class ProjectBuilder {
  private final Compilers compilers;
  private final Workload workload;
  private final List<Unit> units;
  private final Set<Row> rows;
  private final Path folder;

  /** By the file that was made. */
  private final Map<Path, Cost> costs = new ConcurrentHashMap<>();

  private final Map<Row, String> failures = new ConcurrentHashMap<>();
  private Subprocess.@Nullable Result stockRun;

  /** The rows are in their natural order, and include those that they depend on. */
  ProjectBuilder(Compilers compilers, Workload workload, Set<Row> rows, Path folder)
      throws IOException {
    this.compilers = compilers;
    this.workload = workload;
    this.units = workload.withDriver();
    this.rows = rows;
    this.folder = folder;
    for (Row row : rows) {
      Files.createDirectories(folder.resolve(row.toString()));
    }
  }

  /** The compiles before an LTO link, which are the same for every LTO row. */
  List<Task> bitcodeTasks() {
    return IntStream.range(0, rows.contains(Row.LTO) ? units.size() : 0)
        .mapToObj(unit -> compiles(unit, List.of(Row.LTO)))
        .toList();
  }

  List<Task> codeTasks() {
    List<Task> tasks = new ArrayList<>();
    // The quick rows take turns on each unit, so that a change in the machine's load meets them
    // alike. Stock comes straight after the replay, whose cost is closest to its own.
    List<Row> together =
        new ArrayList<>(rows.contains(Row.REPLAY) ? List.of(recorder(), Row.REPLAY) : List.of());
    List<List<Row>> groups = new ArrayList<>(List.of(together));
    for (Row row : rows) {
      if (row.stock() == Row.LTO) {
        tasks.add(Task.on(units, () -> attempt(row, () -> linkBitcode(row))));
      } else if (row.isCostly() && !together.contains(row)) {
        groups.add(List.of(row));
      } else if (!together.contains(row)) {
        together.add(row);
      }
    }
    for (int unit = 0; unit < units.size(); unit++) {
      for (List<Row> group : groups) {
        tasks.add(compiles(unit, group));
      }
    }
    return tasks;
  }

  private Task compiles(int unit, List<Row> group) {
    return Task.on(
        List.of(units.get(unit)),
        () -> {
          for (Row row : group) {
            attempt(row, () -> compile(row, unit));
          }
        });
  }

  private void compile(Row row, int unit) throws IOException {
    Path object = object(row, unit);
    boolean usesPlans = row == Row.REPLAY || (rows.contains(Row.REPLAY) && row == recorder());
    Cost cost =
        compilers.compile(row, units.get(unit), object, usesPlans ? folder.resolve("plans") : null);
    if (cost != null) {
      costs.put(object, cost);
    }
    if (row == Row.REPLAY && Files.mismatch(object, object(recorder(), unit)) != -1) {
      throw new MilestoneException(
          units.get(unit).name() + " differs from the object that the row " + recorder() + " gave");
    }
  }

  private void linkBitcode(Row row) throws IOException {
    List<Path> bitcode = compiled(Row.LTO);
    Path object = objects(row).get(0);
    Cost link = compilers.linkBitcode(row, workload, bitcode, object, linked(row));
    costs.put(
        object,
        bitcode.stream()
            .map(file -> Objects.requireNonNull(costs.get(file)))
            .reduce(link, Cost::then));
  }

  /** One build for each row; if stock fails, that failure alone. */
  List<Build> measure() throws IOException {
    List<Build> builds = new ArrayList<>();
    for (Row row : rows) {
      attempt(row, () -> builds.add(measure(row)));
      String reason = failures.get(row);
      if (reason != null) {
        builds.add(new Build.Failed(workload.project(), row, reason));
        if (row == Row.OZ) {
          break;
        }
      }
    }
    return builds;
  }

  private Build measure(Row row) throws IOException {
    List<Path> objects = objects(row);
    boolean lto = row.stock() == Row.LTO;
    if (!lto) {
      Subprocess.in(folder).output(workload.linkCommand(row, objects, linked(row), List.of()));
    }
    Program program = workload.program();
    boolean ran = false;
    if (program != null && program.target().canRun()) {
      check(program.run(linked(row)));
      ran = true;
    }
    List<String> names =
        lto ? List.of("LTO object") : workload.units().stream().map(Unit::name).toList();
    List<ObjectSize> sizes = ObjectSize.of(objects);
    List<Build.Compiled> compiled =
        IntStream.range(0, names.size())
            .mapToObj(
                i -> new Build.Compiled(names.get(i), sizes.get(i), costs.get(objects.get(i))))
            .toList();
    return new Build.Measured(
        workload.project(), row, compiled, ObjectSize.of(linked(row)), ran, null);
  }

  private void check(Subprocess.Result run) {
    if (run.status() != 0) {
      throw new MilestoneException("the program exits with status " + run.status());
    }
    if (stockRun == null) {
      stockRun = run;
    } else if (!run.equals(stockRun)) {
      throw new MilestoneException("the program's output differs from stock's");
    }
  }

  /** Keeps a row's first failure, and spends no more time on it or on the rows that need it. */
  private void attempt(Row row, Task.Work work) throws IOException {
    for (Row needed : List.of(Row.OZ, row == Row.REPLAY ? recorder() : row.stock())) {
      if (failures.containsKey(needed)) {
        failures.putIfAbsent(row, "it needs the row " + needed + ", which failed");
      }
    }
    if (!failures.containsKey(row)) {
      try {
        work.run();
      } catch (MilestoneException failure) {
        failures.putIfAbsent(row, String.valueOf(failure.getMessage()));
      }
    }
  }

  private Row recorder() {
    return rows.contains(Row.MAX) ? Row.MAX : Row.DEFAULT;
  }

  Workload workload() {
    return workload;
  }

  /** The native objects that a row's program consists of. */
  List<Path> objects(Row row) {
    return row.stock() == Row.LTO ? List.of(linked(row).resolveSibling("lto.o")) : compiled(row);
  }

  Path linked(Row row) {
    return folder.resolve(row.toString()).resolve("linked");
  }

  private List<Path> compiled(Row row) {
    return IntStream.range(0, units.size()).mapToObj(unit -> object(row, unit)).toList();
  }

  private Path object(Row row, int unit) {
    return linked(row).resolveSibling(unit + ".o");
  }
}
