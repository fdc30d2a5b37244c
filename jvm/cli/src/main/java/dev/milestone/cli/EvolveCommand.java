package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.SeedBook;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.labelling.Explorer;
import dev.milestone.lab.learn.labelling.LabelSettings;
import dev.milestone.lab.learn.labelling.RunLabeller;
import dev.milestone.lab.learn.labelling.Syllabus;
import dev.milestone.lab.run.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone evolve}. */
@Command(
    name = "evolve",
    sortOptions = false,
    description = {
      "Measures recipes on running programs, and trains the forecasting models on that, in rounds.",
      "Run it again after a kill and it resumes. It never touches the test workloads."
    })
final class EvolveCommand implements Callable<Integer> {
  /** How much is compiled again. */
  enum Refresh {
    STOCK,
    ALL
  }

  @Option(names = "--database", paramLabel = "FILE", description = "The SQLite file to fill.")
  Path database = Path.of("milestone.db");

  @Option(names = "--measure-only", description = "Measure one round, and train nothing.")
  boolean measuresOnly;

  @Option(names = "--round", paramLabel = "N", description = "The round of --measure-only.")
  int round = 1;

  @Mixin WorkloadOptions workloads = new WorkloadOptions();

  @Option(
      names = "--recipe",
      paramLabel = "RECIPE",
      description = "Measure these in place of the whole book. Repeatable.")
  List<String> recipes = List.of();

  @Option(
      names = "--per-nest",
      paramLabel = "N",
      description = "Recipes for each generated function that is trained on.")
  int perNest = 8;

  @Option(
      names = "--per-loop",
      paramLabel = "N",
      description =
          "Recipes for nests, each round, for a real program's function that has a loop and is trained on.")
  int perLoop = 3;

  @Option(names = "--runs", paramLabel = "N", description = "Runs of each build of a real program.")
  int runs = 8;

  @Option(
      names = "--hot-bytes",
      paramLabel = "BYTES",
      description = "How much of a program's code each trial compiles again.")
  long hotBytes = 150_000;

  @Option(
      names = "--minutes",
      paramLabel = "M",
      description = "Begin no more batches in a round after so long.")
  @Nullable Double minutes;

  @Option(
      names = "--energy-command",
      paramLabel = "CMD",
      description = "Prints a meter's cumulative reading in joules.")
  @Nullable String energyCommand;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Workloads at a time. More than 1 makes times noisier.")
  int threads = 1;

  @Option(names = "--seed", paramLabel = "N", description = "Of exploring and training.")
  long seed;

  @Option(
      names = "--refresh",
      paramLabel = "WHAT",
      description =
          "Only compile again for the graphs and states that are missing or out of date: stock, or all with the candidates'.")
  @Nullable Refresh refresh;

  @Override
  public Integer call() throws IOException {
    workloads.check();
    try (SpecimenStore store = SpecimenStore.openOrCreate(database)) {
      Duration limit =
          minutes == null ? Shell.NO_LIMIT : Duration.ofMillis((long) (minutes * 60_000));
      RunLabeller labeller =
          new RunLabeller(
              store,
              new LabelSettings(
                  database, threads, runs, hotBytes, energyCommand, limit, System.err::println));
      if (refresh != null) {
        return labeller.restore(workloads.known(store), refresh == Refresh.ALL).isEmpty() ? 0 : 1;
      }
      if (!measuresOnly) {
        throw new MilestoneException("give --measure-only or --refresh");
      }
      List<Recipe> book =
          recipes.isEmpty() ? SeedBook.all() : recipes.stream().map(Recipe::parse).toList();
      RunLabeller.Outcome outcome =
          labeller.measure(
              workloads.ofRound(store, round),
              new Syllabus(book, round, perNest, perLoop, Explorer.RANDOM, seed));
      System.out.printf(
          Locale.ROOT,
          "%d new labels, %d failures; %.3f core-hours so far%n",
          outcome.labels(),
          outcome.failures(),
          store.ledger().coreHours(round));
      return outcome.failures() == 0 && outcome.errors().isEmpty() ? 0 : 1;
    }
  }
}
