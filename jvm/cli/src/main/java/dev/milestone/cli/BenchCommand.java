package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.bench.Row;
import dev.milestone.lab.bench.SizeBenchmark;
import dev.milestone.lab.bench.SizeReport;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone bench}. */
@Command(
    name = "bench",
    description = "Compares Milestone with its peers on the corpus.",
    subcommands = {BenchCommand.Size.class, ScaleCommand.class})
final class BenchCommand {
  @Command(
      name = "size",
      description =
          "Measures code size and compile cost against stock -Oz. Exits with 1 if a row fails to"
              + " build a project, or changes what its program prints.")
  static final class Size implements Callable<Integer> {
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
        names = "--rows",
        split = ",",
        paramLabel = "ROW",
        showDefaultValue = Visibility.NEVER,
        description = "These rows and stock, instead of all: ${COMPLETION-CANDIDATES}.")
    List<Row> rows = List.of();

    @Option(
        names = "--every",
        paramLabel = "N",
        description = "Compile every N-th unit of each project. A sample is not run.")
    int every = 1;

    @Option(names = "--threads", description = "Compiles at a time. With 1, times are steadiest.")
    int threads = 1;

    @Option(names = "--seed", description = "Seeds the twins and the bootstrap.")
    long seed = 1;

    @Option(names = "--models", description = "A folder of models, instead of the shipped ones.")
    @Nullable Path models;

    @Mixin CorpusOption manifest = new CorpusOption();

    @Option(names = "--json", description = "Print JSON, with every object, instead of tables.")
    boolean json;

    @Option(names = "--out", paramLabel = "FILE", description = "Write the JSON to a file as well.")
    @Nullable Path out;

    @Override
    public Integer call() throws IOException {
      if (out != null) {
        requireWritable(out);
      }
      Installation installation = Installation.current();
      Corpus corpus = manifest.open();
      List<Project> projects =
          names.isEmpty()
              ? corpus.projects(split, target)
              : names.stream().distinct().map(corpus::project).toList();
      List<Row> chosen =
          rows.isEmpty()
              ? Arrays.stream(Row.values()).filter(row -> row.supports(target)).toList()
              : rows;
      SizeReport report =
          new SizeBenchmark(projects, target, Set.copyOf(chosen), every, threads, seed)
              .run(corpus, models == null ? installation.models() : models, System.err::println);
      System.out.print(json ? report.toJson() : report.toMarkdown());
      if (out != null) {
        Files.writeString(out, report.toJson());
      }
      return report.failures().isEmpty() ? 0 : 1;
    }

    /** Checked first, since a benchmark takes minutes. */
    private static void requireWritable(Path file) {
      Path existing = Files.exists(file) ? file : file.toAbsolutePath().resolveSibling(".");
      if (Files.isDirectory(file) || !Files.isWritable(existing)) {
        throw new MilestoneException(
            "cannot write " + file + "; give --out a file in a folder that exists");
      }
    }
  }
}
