package dev.milestone.lab.bench;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.options.Options;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Target;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * What a benchmark compiles, and with which models and options.
 *
 * @param every takes every n-th unit of each project
 * @param threads how many compiles run at a time
 * @param options follow a row's own, and so win over them
 */
public record Setup(
    Corpus corpus,
    List<Project> projects,
    Target target,
    int every,
    int threads,
    Path models,
    String options) {

  public Setup {
    if (projects.isEmpty()) {
      throw new MilestoneException(
          "no project is selected for " + target + "; choose another split or target");
    }
    if (every < 1 || threads < 1) {
      throw new MilestoneException("--every and --threads must be 1 or more");
    }
    Options parsed = Options.parse(options);
    if (parsed.models() != null || parsed.plan() != null || parsed.record() != null) {
      throw new MilestoneException(
          "--options cannot hold models, plan or record; use --models and the row replay");
    }
  }

  /** Refuses a row that could not compile at all, before any time is spent on the others. */
  void check(Collection<Row> rows) {
    for (Row row : rows) {
      if (!row.supports(target)) {
        throw new MilestoneException(
            "the row " + row + " cannot compile for " + target + "; leave it out of --rows");
      }
      Options.parse(row.options() + ";" + options);
    }
  }

  /** Fetches the sources if need be. */
  List<Workload> workloads() {
    return projects.stream().map(project -> Workload.of(corpus, project, target, every)).toList();
  }
}
