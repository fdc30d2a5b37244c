package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Program;
import dev.milestone.lab.corpus.Scratch;
import dev.milestone.lab.corpus.Subprocess;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Compiles one project under each row, links it, and checks its output against stock's. */
final class ProjectBuilder {
  private final Compilers compilers;
  private final ExecutorService workers;
  private final List<Unit> units;
  private final @Nullable Program program;
  private Subprocess.@Nullable Result stockRun;

  private record Job(Path object, Future<@Nullable Cost> cost) {}

  /** Without a program, the units are only linked with each other. */
  ProjectBuilder(
      Compilers compilers, ExecutorService workers, List<Unit> units, @Nullable Program program) {
    this.compilers = compilers;
    this.workers = workers;
    this.units = units;
    this.program = program;
  }

  /** One build for each row. Stock must be the first, and its failure ends the benchmark. */
  List<Build> build(List<Row> rows) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Map<Row, List<Job>> jobs = compile(rows, scratch.path());
      List<Build> builds = new ArrayList<>();
      String project = units.get(0).project();
      for (Row row : rows) {
        try {
          builds.add(measure(project, row, jobs.getOrDefault(row, List.of()), scratch.path()));
        } catch (MilestoneException e) {
          if (row == Row.OZ) {
            throw new MilestoneException(
                "stock cannot build " + project + ": " + e.getMessage(), e);
          }
          builds.add(new Build.Failed(project, row, String.valueOf(e.getMessage())));
        }
      }
      return builds;
    }
  }

  /** The rows take turns on each unit, so that a change in the machine's load meets them alike. */
  private Map<Row, List<Job>> compile(List<Row> rows, Path folder) throws IOException {
    Map<Row, List<Job>> jobs = new EnumMap<>(Row.class);
    List<Future<?>> all = new ArrayList<>();
    for (Unit unit : program == null ? units : program.units()) {
      for (Row row : rows) {
        Path object = folder.resolve(all.size() + ".o");
        Job job = new Job(object, workers.submit(() -> compilers.compile(row, unit, object)));
        jobs.computeIfAbsent(row, unused -> new ArrayList<>()).add(job);
        all.add(job.cost());
      }
    }
    for (Future<?> job : all) {
      try {
        await(job);
      } catch (MilestoneException reportedWithItsRow) {
        // Nothing may be linked, run or deleted while other compiles are being timed.
      }
    }
    return jobs;
  }

  private Build measure(String project, Row row, List<Job> jobs, Path folder) throws IOException {
    List<@Nullable Cost> costs = new ArrayList<>();
    for (Job job : jobs) {
      costs.add(await(job.cost()));
    }
    List<Path> objects = jobs.stream().map(Job::object).toList();
    Path linked = folder.resolve("linked");
    boolean ran = false;
    if (program == null) {
      combine(objects, linked);
    } else {
      program.link(objects, linked);
      if (program.target().canRun()) {
        check(program.run(linked));
        ran = true;
      }
    }
    List<ObjectSize> sizes = ObjectSize.of(objects);
    List<Build.Compiled> compiled = new ArrayList<>();
    for (int i = 0; i < units.size(); i++) {
      compiled.add(new Build.Compiled(units.get(i).name(), sizes.get(i), costs.get(i)));
    }
    return new Build.Measured(project, row, compiled, ObjectSize.of(linked), ran);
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

  /** A relocatable link, which keeps one copy of each inline function as a program's link would. */
  private void combine(List<Path> objects, Path linked) throws IOException {
    List<String> command =
        new ArrayList<>(
            units.get(0).target() == Target.WASM32
                ? List.of("wasm-ld-19")
                // A C library has several files that define the same function, for others to pick.
                : List.of("ld.lld-19", "--allow-multiple-definition"));
    command.addAll(List.of("-r", "-o", linked.toString()));
    objects.forEach(object -> command.add(object.toString()));
    Subprocess.in(linked.resolveSibling(".")).output(command);
  }

  private static <T> @Nullable T await(Future<T> job) throws IOException {
    try {
      return job.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the benchmark was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof MilestoneException failure) {
        throw failure;
      }
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw new IllegalStateException(e);
    }
  }
}
