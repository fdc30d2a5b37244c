package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.speed.Group;
import dev.milestone.lab.speed.Selection;
import dev.milestone.lab.speed.SpeedBenchmark;
import dev.milestone.lab.speed.SpeedReport;
import dev.milestone.lab.speed.SpeedRow;
import dev.milestone.lab.speed.Workloads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** {@code milestone bench speed}. */
@Command(
    name = "speed",
    description =
        "Times kernels, real programs and TSVC, tuned or built by the plugin, against stock -O3."
            + " Exits with 1 if a row fails to build a workload, or changes what it prints.",
    footer = {"%nExample:", "  milestone bench speed --workloads fir --prediction"})
final class BenchSpeedCommand implements Callable<Integer> {
  @Option(
      names = "--folder",
      description = "Keeps builds and results. A run resumes from it, and several can share it.")
  Path folder = Path.of("milestone-speed");

  @Option(
      names = "--workloads",
      split = ",",
      paramLabel = "NAME",
      showDefaultValue = Visibility.NEVER,
      description = "Only these workloads, in this order.")
  List<String> names = List.of();

  @Option(
      names = "--group",
      split = ",",
      paramLabel = "GROUP",
      showDefaultValue = Visibility.NEVER,
      description = "Only these of ${COMPLETION-CANDIDATES}.")
  List<Group> groups = List.of();

  @Option(
      names = "--split",
      split = ",",
      paramLabel = "SPLIT",
      showDefaultValue = Visibility.NEVER,
      description = "Only these of ${COMPLETION-CANDIDATES}.")
  List<Split> splits = List.of();

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "ROW",
      showDefaultValue = Visibility.NEVER,
      description = "Only these rows, with stock and its control: ${COMPLETION-CANDIDATES}.")
  List<SpeedRow> rows = List.of();

  @Option(
      names = "--prediction",
      description =
          "The rows that judge the plugin with no run of the program: its objectives and budgets,"
              + " its twin and the peers. Nothing is tuned, unless --rows adds it.")
  boolean prediction;

  @Option(
      names = "--models",
      paramLabel = "FOLDER",
      description = "Other models than the shipped ones, for the plugin's rows.")
  @Nullable Path models;

  @Option(
      names = "--paper-models",
      paramLabel = "FOLDER",
      description = "Models that were trained with --preset paper. Adds the row paper.")
  @Nullable Path paperModels;

  @Option(
      names = "--energy-command",
      paramLabel = "CMD",
      description = "Prints your meter's running total, in joules.")
  @Nullable String energyCommand;

  @Option(names = "--trials", description = "The trials of each search.")
  int trials = 100;

  @Option(names = "--seed", description = "Seeds the searches and the timed runs' order.")
  long seed = 1;

  @Option(names = "--rounds", description = "The timed runs of each row's program.")
  int rounds = 15;

  @Option(
      names = "--again",
      description = "Discard the chosen rows of the chosen workloads, and measure them anew.")
  boolean again;

  @Option(names = "--report", description = "Measure nothing: print what the folder holds.")
  boolean reportOnly;

  @Option(names = "--json", description = "Print JSON, with every timed run, instead of tables.")
  boolean json;

  @Option(
      names = "--kernels",
      paramLabel = "FOLDER",
      description = "Other kernels than the installed ones, listed in its kernels.json.")
  @Nullable Path kernels;

  @Override
  public Integer call() throws IOException {
    Selection selection = new Selection(Set.copyOf(rows), prediction, models, paperModels);
    SpeedBenchmark benchmark =
        new SpeedBenchmark(folder, selection, trials, seed, rounds, again, energyCommand);
    if (!reportOnly) {
      Workloads workloads = Workloads.of(Installation.current(), kernels);
      benchmark.run(workloads.select(names, groups, splits), System.err::println);
    }
    SpeedReport report = benchmark.report();
    System.out.print(json ? report.toJson() : report.toMarkdown());
    return report.failures().isEmpty() ? 0 : 1;
  }
}
