package dev.milestone.cli;

import dev.milestone.lab.bench.ReportFile;
import dev.milestone.lab.bench.SizePlot;
import dev.milestone.lab.bench.SizeResults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code milestone bench report}. */
@Command(
    name = "report",
    description =
        "Prints the tables of earlier runs of `bench size`, combined for each target. Exits with 1"
            + " if a row failed, or lacks a project that other rows have.",
    footer = {"%nExample:", "  milestone bench report x86.json arm.json --plot gain.svg"})
final class BenchReportCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      showDefaultValue = Visibility.NEVER,
      description =
          "What --out wrote. Of two that hold the same row and project, the later counts.")
  List<Path> files = List.of();

  @Option(names = "--plot", paramLabel = "FILE", description = "Plot gain against time, as SVG.")
  @Nullable Path plot;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    if (plot != null) {
      OutputFile.check("--plot", plot, files);
    }
    List<SizeResults> results = SizeResults.combine(files.stream().map(ReportFile::read).toList());
    json.print(
        Map.of("results", results.stream().map(SizeResults::figures).toList()),
        String.join("\n", results.stream().map(SizeResults::toMarkdown).toList()));
    if (plot != null) {
      Files.writeString(plot, SizePlot.toSvg(results));
    }
    return results.stream().allMatch(result -> result.failures().isEmpty()) ? 0 : 1;
  }
}
