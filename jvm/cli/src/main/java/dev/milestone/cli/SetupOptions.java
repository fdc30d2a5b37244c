package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.lab.bench.Setup;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what a benchmark compiles, and how. */
final class SetupOptions {
  @Option(names = "--split", description = "One of ${COMPLETION-CANDIDATES}.")
  Split split = Split.TEST;

  @Option(
      names = "--projects",
      split = ",",
      paramLabel = "NAME",
      showDefaultValue = Visibility.NEVER,
      description = "These projects, instead of a split.")
  List<String> names = List.of();

  @Option(names = "--target", description = "One of ${COMPLETION-CANDIDATES}.")
  Target target = Target.X86_64;

  @Option(
      names = "--every",
      paramLabel = "N",
      description = "Compile every N-th unit of each project. A sample is not run.")
  int every = 1;

  @Option(names = "--threads", description = "Compiles at a time. With 1, times are steadiest.")
  int threads = 1;

  @Option(names = "--models", description = "A folder of models, instead of the shipped ones.")
  @Nullable Path models;

  @Option(
      names = "--options",
      paramLabel = "OPTIONS",
      showDefaultValue = Visibility.NEVER,
      description = "Plugin options to follow those of each row, as in 'iterations=20;seed=2'.")
  String options = "";

  @Mixin CorpusOption manifest = new CorpusOption();

  Setup setup() {
    Corpus corpus = manifest.open();
    List<Project> projects =
        names.isEmpty()
            ? corpus.projects(split, target)
            : names.stream().distinct().map(corpus::project).toList();
    Path chosen = Installation.modelsOr(models);
    return new Setup(corpus, projects, target, every, threads, chosen, options);
  }
}
