package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.training.ir2score.SourceComparison;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone bench features}. */
@Command(
    name = "features",
    description =
        "Trains IR2Score on the feature set and on IR2Vec, and compares them on the validation"
            + " labels. It runs no program.",
    footer = {"%nExample:", "  milestone bench features --database milestone.db"})
final class BenchFeaturesCommand implements Runnable {
  @Option(names = "--database", paramLabel = "FILE", description = "The labels of `evolve`.")
  Path database = Path.of("milestone.db");

  @Option(names = "--vocabulary", paramLabel = "FILE", description = SourceOptions.VOCABULARY)
  @Nullable Path vocabulary;

  @Option(
      names = "--models",
      paramLabel = "FOLDER",
      description = "Whose book and shortlists both pick from. Without it, the shipped ones'.")
  @Nullable Path models;

  @Option(names = "--seed", paramLabel = "N", description = "Of the networks and the intervals.")
  long seed = 1;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public void run() {
    Installation.current().requireTraining("`milestone bench features`");
    FeatureSource ir2vec = SourceOptions.ir2vec(vocabulary);
    ForecastModels policy = ForecastModels.read(Installation.modelsOr(models));
    List<Specimen> specimens;
    try (SpecimenStore store = SpecimenStore.open(database)) {
      specimens = store.read(Split.TRAIN, Split.VALIDATION);
    }
    SourceComparison comparison =
        SourceComparison.run(specimens, ir2vec, policy, seed, System.err::println);
    json.print(comparison, comparison.text());
  }
}
