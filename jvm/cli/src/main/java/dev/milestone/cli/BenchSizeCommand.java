package dev.milestone.cli;

import dev.milestone.lab.bench.ReportFile;
import dev.milestone.lab.bench.Row;
import dev.milestone.lab.bench.Setup;
import dev.milestone.lab.bench.SizeBenchmark;
import dev.milestone.lab.bench.SizePlot;
import dev.milestone.lab.bench.SizeReport;
import dev.milestone.lab.bench.SizeResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone bench size}. */
@Command(
    name = "size",
    description =
        "Measures code size, compile cost, RAM, stack and run time against stock -Oz. Exits with 1"
            + " if a row fails to build a project, or changes what its program prints.",
    footer = {
      "%nExample:",
      "  milestone bench size --split validation --rows default --out x86.json"
    })
final class BenchSizeCommand implements Callable<Integer> {
  @Mixin SetupOptions options = new SetupOptions();

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "ROW",
      showDefaultValue = Visibility.NEVER,
      description =
          "These rows and stock, instead of all but the long searches: ${COMPLETION-CANDIDATES}.")
  List<Row> rows = List.of();

  @Option(
      names = "--seed",
      description = "Seeds the twins, the timed runs' order and the bootstrap.")
  long seed = 1;

  @Option(
      names = "--timing",
      paramLabel = "SECONDS",
      description = "About how long to time the programs on x86-64; 0 for not at all.")
  int timing = 45;

  @Option(names = "--json", description = "Print JSON, with every object, instead of tables.")
  boolean json;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the JSON to a file as well.")
  @Nullable Path out;

  @Option(names = "--plot", paramLabel = "FILE", description = "Plot gain against time, as SVG.")
  @Nullable Path plot;

  @Override
  public Integer call() throws IOException {
    if (out != null) {
      OutputFile.check("--out", out, List.of());
    }
    if (plot != null) {
      OutputFile.check("--plot", plot, out == null ? List.of() : List.of(out));
    }
    Setup setup = options.setup();
    List<Row> chosen =
        rows.isEmpty()
            ? Arrays.stream(Row.values())
                .filter(row -> row.supports(setup.target()) && !row.isCostly())
                .toList()
            : rows;
    SizeReport report =
        new SizeBenchmark(setup, Set.copyOf(chosen), seed, Duration.ofSeconds(timing))
            .run(System.err::println);
    // Whichever of the two fails, the other keeps the run.
    try {
      if (out != null) {
        Files.writeString(out, ReportFile.toJson(report));
      }
    } finally {
      System.out.print(json ? ReportFile.toJson(report) : report.toMarkdown());
    }
    if (plot != null) {
      Files.writeString(plot, SizePlot.toSvg(SizeResults.combine(List.of(report))));
    }
    return report.failures().isEmpty() ? 0 : 1;
  }
}
