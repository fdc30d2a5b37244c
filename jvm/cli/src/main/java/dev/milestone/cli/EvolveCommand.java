package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.lab.learn.SpecimenArchive;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.labelling.Explorer;
import dev.milestone.lab.learn.labelling.LabelSettings;
import dev.milestone.lab.learn.labelling.RunLabeller;
import dev.milestone.training.evolve.Evolution;
import dev.milestone.training.forecast.ForecastOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
      "Run it again after a kill and it resumes. It never touches the test workloads.",
      "Compile with the result by setting MILESTONE_OPTIONS=models=FOLDER."
    },
    footer = {"%nExample:", "  milestone evolve --programs my-programs --rounds 2 -o my-models"})
final class EvolveCommand implements Callable<Integer> {
  private static final int USUAL_ROUNDS = 3;

  /** How much is compiled again. */
  enum Refresh {
    STOCK,
    ALL
  }

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "How many in all. Without it, " + USUAL_ROUNDS + ".")
  @Nullable Integer rounds;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Where to keep the best models, rounds.json and rounds.svg.")
  Path output = Path.of("models");

  @Option(names = "--database", paramLabel = "FILE", description = "The SQLite file to fill.")
  Path database = Path.of("milestone.db");

  @Option(
      names = "--from",
      paramLabel = "FOLDER",
      description = "Start from these models, not the shipped ones.")
  @Nullable Path from;

  @Option(names = "--from-scratch", description = "Start from no forecasting models.")
  boolean fromScratch;

  @Option(
      names = "--preset",
      description = "default, or paper: from scratch, as MileStone's paper describes its models.")
  TrainCommand.Preset preset = TrainCommand.Preset.DEFAULT;

  @Option(names = "--epochs", paramLabel = "N", description = "As for `milestone train`.")
  @Nullable Integer epochs;

  @Option(names = "--twin", description = "As for `milestone train`.")
  boolean twin;

  @Option(names = "--seed", paramLabel = "N", description = "Of exploring and training.")
  long seed = 1;

  @Mixin SourceOptions features = new SourceOptions();
  @Mixin WorkloadOptions workloads = new WorkloadOptions();
  @Mixin MeasureOptions measuring = new MeasureOptions();

  @Option(names = "--measure-only", description = "Measure one round, and train nothing.")
  boolean measuresOnly;

  @Option(
      names = "--round",
      paramLabel = "N",
      description = "The round of --measure-only. Without it, 1.")
  @Nullable Integer round;

  @Option(
      names = "--import",
      paramLabel = "FILE",
      description = "Labels to start from. Their workloads are compiled again, and not run.")
  @Nullable Path imported;

  @Option(
      names = "--refresh",
      paramLabel = "WHAT",
      description =
          "Compile again for the graphs and states that are missing or out of date: stock, or all with the candidates'.")
  @Nullable Refresh refresh;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Where to write the labels, without graphs or states.")
  @Nullable Path exported;

  @Mixin JsonOption json = new JsonOption();

  /** A round that this run measured. */
  private record Measured(
      int round, long labels, boolean complete, double coreHours, String energy) {}

  private record Result(
      Path database,
      @Nullable Path models,
      @Nullable Path exported,
      List<Measured> measured,
      int failures) {}

  private final List<Measured> measured = new ArrayList<>();
  private int failures;

  @Override
  public Integer call() throws IOException {
    Installation.current().requireTraining("`milestone evolve`");
    check();
    FeatureSource source = features.read(preset);
    boolean onlyKeeps =
        rounds == null
            && !measuresOnly
            && (imported != null || refresh != null || exported != null);
    LabelSettings settings = measuring.settings(database);
    try (SpecimenStore store =
        onlyKeeps && imported == null
            ? SpecimenStore.open(database)
            : SpecimenStore.openOrCreate(database)) {
      RunLabeller labeller = new RunLabeller(store, settings);
      if (imported != null) {
        SpecimenArchive.read(imported, store);
      }
      if (imported != null || refresh != null) {
        boolean isChosen = onlyKeeps && imported == null;
        require(
            labeller.restore(
                isChosen ? workloads.named(store) : workloads.known(store),
                refresh != Refresh.STOCK),
            "compiled again");
      }
      if (measuresOnly) {
        Evolution.measure(laboratory(store, labeller), round == null ? 1 : round, start());
      } else if (!onlyKeeps) {
        new Evolution(
                store, laboratory(store, labeller), training(), source, start(), output, json::say)
            .run(rounds == null ? USUAL_ROUNDS : rounds);
        json.say("The models are in " + output);
      }
      if (exported != null) {
        SpecimenArchive.write(store, exported);
      }
    }
    json.print(
        new Result(
            database, measuresOnly || onlyKeeps ? null : output, exported, measured, failures),
        "");
    if (failures > 0) {
      throw new MilestoneException(
          "%d builds did not behave as stock's, and gave no label; see %s"
              .formatted(failures, settings.failures()));
    }
    return 0;
  }

  private void check() throws IOException {
    if (measuresOnly ? rounds != null : round != null) {
      throw new MilestoneException(
          "--round is for --measure-only, and --rounds is not; give the other");
    }
    if ((rounds != null && rounds < 1) || (round != null && round < 1)) {
      throw new MilestoneException("--rounds and --round must be 1 or more");
    }
    if (from != null && (fromScratch || training().paper())) {
      throw new MilestoneException(
          "--from-scratch and --preset paper start from no models; leave out --from");
    }
    if (from != null) {
      if (!Adviser.isIn(from)) {
        throw new MilestoneException(
            from
                + " holds no forecasting models; give --from a folder that `milestone evolve` wrote");
      }
      ForecastModels.read(from);
    }
    OutputFile.checkExport(exported, database);
    measuring.check();
    workloads.load();
  }

  private @Nullable Path start() {
    return fromScratch || training().paper() ? null : Installation.modelsOr(from);
  }

  private ForecastOptions training() {
    return ForecastOptions.of(seed, epochs, preset == TrainCommand.Preset.PAPER, twin, false);
  }

  private Evolution.Laboratory laboratory(SpecimenStore store, RunLabeller labeller) {
    return new Evolution.Laboratory() {
      @Override
      public boolean hasMeasured(int number) {
        return workloads.isAnyMeasured(store, number);
      }

      @Override
      public void measure(int number, Explorer explorer) {
        RunLabeller.Outcome outcome =
            labeller.measure(
                workloads.ofRound(store, number), measuring.syllabus(number, explorer, seed));
        failures += outcome.failures();
        double coreHours = store.ledger().coreHours(number);
        String energy =
            store.energySources().stream()
                .map(source -> source.isMeasured() ? "measured by " + source.words() : "modelled")
                .reduce((one, other) -> one + ", or " + other)
                .orElse("not labelled");
        measured.add(
            new Measured(number, outcome.labels(), outcome.isComplete(), coreHours, energy));
        json.say(
            String.format(
                Locale.ROOT,
                "round %d: %d new labels%s; %.3f core-hours so far; energy is %s",
                number,
                outcome.labels(),
                outcome.isComplete() ? "" : " before the time was up",
                coreHours,
                energy));
        require(outcome.errors(), "labelled");
      }
    };
  }

  /** Each error has been printed already. */
  private static void require(List<String> errors, String done) {
    if (!errors.isEmpty()) {
      throw new MilestoneException(
          "%d of the workloads could not be %s; mend them or leave them out, and run this again"
              .formatted(errors.size(), done));
    }
  }
}
