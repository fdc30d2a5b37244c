package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What {@code milestone bench size} measures.
 *
 * @param rows gains those that they need: their stock, and for a replay one that records
 * @param seed seeds the twins, the order of timed runs and the bootstrap
 * @param timing about how long to run the programs in all; with zero they are not timed
 */
public record SizeBenchmark(Setup setup, Set<Row> rows, long seed, Duration timing) {

  public SizeBenchmark {
    if (timing.isNegative()) {
      throw new MilestoneException("--timing must be 0 or more");
    }
    setup.check(rows);
    Set<Row> needed = EnumSet.of(Row.OZ);
    rows.forEach(row -> needed.addAll(List.of(row, row.stock())));
    if (rows.contains(Row.REPLAY) && !rows.contains(Row.MAX)) {
      needed.add(Row.DEFAULT);
    }
    rows = needed;
  }

  public SizeReport run(Consumer<String> progress) throws IOException {
    try (Scratch scratch = Scratch.create();
        Compilers compilers =
            new Compilers(scratch.path(), setup.models(), setup.options(), seed)) {
      // Whatever can fail early does: fetching, and then loading the plugin and its models.
      List<ProjectBuilder> builders = new ArrayList<>();
      for (Workload workload : setup.workloads()) {
        Path folder = scratch.path().resolve(String.valueOf(builders.size()));
        builders.add(new ProjectBuilder(compilers, workload, rows, folder));
      }
      if (!rows.stream().allMatch(row -> row.isPeer() || row.usesGcc())) {
        compilers.twins();
      }
      StartUp startUp =
          rows.stream().anyMatch(row -> row.kind() == Row.Kind.PLUGIN)
              ? StartUp.measure(setup, rows.contains(Row.REPLAY))
              : null;

      // One queue for all projects keeps every core busy. Nothing is run until it is empty.
      List<Task> bitcode = builders.stream().flatMap(b -> b.bitcodeTasks().stream()).toList();
      Task.runAll("compiling for LTO", bitcode, setup.threads(), progress);
      List<Task> code = builders.stream().flatMap(b -> b.codeTasks().stream()).toList();
      Task.runAll("compiling", code, setup.threads(), progress);

      List<String> warnings = new ArrayList<>(compilers.warnings());
      List<Build> builds = measure(builders, warnings, progress);
      if (builds.stream().noneMatch(Build.Measured.class::isInstance)) {
        Build.Failed first = (Build.Failed) builds.get(0);
        throw new MilestoneException(
            "stock cannot build " + first.project() + ": " + first.reason());
      }
      return SizeReport.of(this, startUp, builds, warnings);
    }
  }

  private List<Build> measure(
      List<ProjectBuilder> builders, List<String> warnings, Consumer<String> progress)
      throws IOException {
    long programs = builders.stream().filter(b -> b.workload().program() != null).count();
    Profiler profiler = new Profiler(timing.dividedBy(Math.max(1, programs)), seed, warnings::add);
    List<Build> builds = new ArrayList<>();
    for (ProjectBuilder builder : builders) {
      progress.accept("measuring " + builder.workload().project());
      builds.addAll(profiler.withFootprints(builder, builder.measure()));
    }
    return builds;
  }
}
