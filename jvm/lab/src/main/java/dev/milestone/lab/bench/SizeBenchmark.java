package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Program;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What {@code milestone bench size} measures.
 *
 * @param rows stock is measured whether or not it is among them
 * @param every compiles every n-th unit of each project; a sample is linked, but cannot be run
 * @param seed seeds the twins and the bootstrap
 */
public record SizeBenchmark(
    List<Project> projects, Target target, Set<Row> rows, int every, int threads, long seed) {

  public SizeBenchmark {
    if (projects.isEmpty()) {
      throw new MilestoneException(
          "no project is selected for " + target + "; choose another split or target");
    }
    if (every < 1 || threads < 1) {
      throw new MilestoneException("--every and --threads must be 1 or more");
    }
    for (Row row : rows) {
      if (!row.supports(target)) {
        throw new MilestoneException(
            "the row " + row + " cannot compile for " + target + "; leave it out of --rows");
      }
    }
  }

  public SizeReport run(Corpus corpus, Path models, Consumer<String> progress) throws IOException {
    try (Compilers compilers = new Compilers(models, seed)) {
      return run(corpus, compilers, progress);
    }
  }

  private SizeReport run(Corpus corpus, Compilers compilers, Consumer<String> progress)
      throws IOException {
    Set<Row> ordered = EnumSet.of(Row.OZ);
    ordered.addAll(rows);
    // Whatever can fail early does: fetching, and then loading the plugin and its models.
    projects.forEach(project -> corpus.units(project, target));
    if (rows.stream()
        .anyMatch(row -> row.kind() == Row.Kind.TWIN || row.kind() == Row.Kind.PLUGIN)) {
      compilers.twins();
    }
    StartUp startUp =
        rows.stream().anyMatch(row -> row.kind() == Row.Kind.PLUGIN)
            ? StartUp.measure(compilers, target)
            : null;

    List<Build> builds = new ArrayList<>();
    ExecutorService workers = Executors.newFixedThreadPool(threads);
    try {
      for (Project project : projects) {
        List<Unit> all = corpus.units(project, target);
        List<Unit> units =
            IntStream.range(0, all.size()).filter(i -> i % every == 0).mapToObj(all::get).toList();
        Program program = every == 1 ? corpus.program(project, target).orElse(null) : null;
        progress.accept(
            "%s: %d units, %d rows".formatted(project.name(), units.size(), ordered.size()));
        builds.addAll(
            new ProjectBuilder(compilers, workers, units, program).build(List.copyOf(ordered)));
      }
    } finally {
      workers.shutdownNow();
    }
    return SizeReport.of(this, startUp, builds, compilers.warnings());
  }
}
