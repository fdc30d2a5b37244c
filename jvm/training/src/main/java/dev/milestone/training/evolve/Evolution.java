package dev.milestone.training.evolve;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.labelling.Explorer;
import dev.milestone.lab.system.Scratch;
import dev.milestone.training.forecast.ForecastOptions;
import dev.milestone.training.forecast.ForecastTraining;
import dev.milestone.training.forecast.ForecastValidation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The RLDBG's loop. In each round the best models so far choose what is measured, new models are
 * trained on all the labels, and they replace the old only if they gain more on validation.
 */
public final class Evolution {
  /** The measuring that the rounds rest on. */
  public interface Laboratory {
    /** Whether any of the round's workloads has labels of it. */
    boolean hasMeasured(int round);

    void measure(int round, Explorer explorer);
  }

  private final SpecimenStore store;
  private final Laboratory laboratory;
  private final ForecastOptions options;
  private final @Nullable FeatureSource source;
  private final OutputFolder output;
  private final Consumer<String> log;

  /**
   * Leaves the output folder working as {@code models=} from the start.
   *
   * @param source what IR2Score is to read; null for what it reads in the models so far
   * @param from the models to start from; null for no forecasting models
   */
  public Evolution(
      SpecimenStore store,
      Laboratory laboratory,
      ForecastOptions options,
      @Nullable FeatureSource source,
      @Nullable Path from,
      Path folder,
      Consumer<String> log)
      throws IOException {
    this.store = store;
    this.laboratory = laboratory;
    this.options = options;
    this.source = source;
    this.log = log;
    output = new OutputFolder(folder, from, start(from, options));
  }

  private static String start(@Nullable Path from, ForecastOptions options) {
    if (from == null) {
      return options.paper() ? "nothing, with the paper's preset" : "nothing";
    }
    return from.equals(Installation.current().models())
        ? "the shipped models"
        : from.toAbsolutePath().normalize().toString();
  }

  /** Explores with the folder's models, or at random if it has none for forecasts. */
  public static void measure(Laboratory laboratory, int round, @Nullable Path models) {
    if (models == null || !Adviser.isIn(models)) {
      laboratory.measure(round, Explorer.RANDOM);
      return;
    }
    try (Adviser adviser = Adviser.load(models)) {
      laboratory.measure(round, new PolicyExplorer(adviser));
    }
  }

  /** Does what is left of rounds 1 to {@code rounds}. */
  public void run(int rounds) throws IOException {
    for (int round = 1; round <= rounds; round++) {
      if (store.ledger().isPending(round) || !laboratory.hasMeasured(round)) {
        store.ledger().setPending(round, true);
        measure(laboratory, round, output.folder());
        store.ledger().setPending(round, false);
      }
      List<Specimen> train = store.readUpTo(round, Split.TRAIN);
      // All of them in every round, so that the rounds' gains compare.
      List<Specimen> validation = store.read(Split.VALIDATION);
      boolean isDone =
          output
              .course()
              .round(round)
              .filter(
                  done ->
                      done.trainLabels() == labels(train)
                          && done.validationLabels() == labels(validation))
              .isPresent();
      if (!isDone) {
        output.record(contest(round, train, validation));
      }
      log.accept(output.course().round(round).orElseThrow().line());
    }
  }

  private Course.Round contest(int round, List<Specimen> train, List<Specimen> validation)
      throws IOException {
    if (validation.stream().noneMatch(specimen -> specimen.share() > 0)) {
      throw new MilestoneException(
          "no hot function is for validation, so no models can be judged; add a workload of that split");
    }
    boolean hasIncumbent = Adviser.isIn(output.folder());
    double incumbent = hasIncumbent ? ForecastValidation.gain(output.folder(), validation) : 0;

    try (Scratch next = output.next()) {
      ForecastTraining.train(
          Stream.concat(train.stream(), validation.stream()).toList(),
          new ForecastOptions(
              options.seed() + round - 1,
              options.epochs(),
              options.paper(),
              options.twin(),
              store.isEnergyMeasured()),
          source,
          output.folder(),
          next.path());
      double challenger = ForecastValidation.gain(next.path(), validation);
      // First models need only do no harm.
      boolean wins = hasIncumbent ? challenger > incumbent : challenger >= 0;
      if (wins) {
        output.install(next.path());
      }
      return new Course.Round(
          round,
          labels(train),
          labels(validation),
          store.ledger().coreHours(round),
          incumbent,
          challenger,
          wins);
    }
  }

  private static long labels(List<Specimen> specimens) {
    return specimens.stream().mapToLong(specimen -> specimen.labels().size()).sum();
  }
}
