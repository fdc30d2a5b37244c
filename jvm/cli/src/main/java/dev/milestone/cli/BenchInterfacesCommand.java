package dev.milestone.cli;

import dev.milestone.lab.bench.interfaces.CaseTable;
import dev.milestone.lab.bench.interfaces.InterfaceBenchmark;
import dev.milestone.lab.bench.interfaces.InterfaceReport;
import dev.milestone.lab.bench.interfaces.TimedCase;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone bench interfaces}. */
@Command(
    name = "interfaces",
    description =
        "Measures the time and peak memory of clang, opt, lld, the Java API and every command, on"
            + " small and large inputs. Exits with 1 if a row's command fails.",
    footer = {
      "%nExamples:",
      "  milestone bench interfaces --only ^start",
      "  milestone bench interfaces --only graph --list"
    })
final class BenchInterfacesCommand implements Callable<Integer> {
  @Option(
      names = "--only",
      paramLabel = "REGEX",
      showDefaultValue = Visibility.NEVER,
      description = "Only the rows in whose name this is found.")
  Pattern only = Pattern.compile("");

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Of each row. Without it, from 7 for the shortest to 1 for the longest.")
  @Nullable Integer runs;

  @Option(names = "--list", description = "Measure nothing: print each row's command.")
  boolean lists;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    InterfaceBenchmark benchmark = new InterfaceBenchmark(CaseTable.standard(), only, runs);
    if (lists) {
      List<TimedCase> rows = benchmark.selection();
      json.print(
          Map.of("rows", rows),
          rows.stream()
              .map(row -> row.name() + "\t" + row.command() + "\n")
              .collect(Collectors.joining()));
      return 0;
    }
    InterfaceReport report = benchmark.run(System.err::println);
    json.print(report, report.toMarkdown());
    return report.failures().isEmpty() ? 0 : 1;
  }
}
