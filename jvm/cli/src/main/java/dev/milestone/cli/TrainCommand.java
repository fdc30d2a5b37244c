package dev.milestone.cli;

import dev.milestone.core.FileFault;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.ir2vec.VocabularyFile;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.database.Format;
import dev.milestone.lab.labels.LabelSet;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.system.Bars;
import dev.milestone.training.HeldOutScore;
import dev.milestone.training.ModelsFolder;
import dev.milestone.training.Training;
import dev.milestone.training.TrainingOptions;
import dev.milestone.training.forecast.ForecastOptions;
import dev.milestone.training.forecast.ForecastProvenance;
import dev.milestone.training.forecast.ForecastTraining;
import dev.milestone.training.ir2score.Coverage;
import dev.milestone.training.ir2vec.VocabularyTraining;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone train}. */
@Command(
    name = "train",
    description = {
      "Trains the size models on what `milestone explore` measured, and the forecasting models"
          + " on what `milestone evolve` measured.",
      "Compile with the result by setting MILESTONE_OPTIONS=models=FOLDER."
    },
    footer = {
      "%nExamples:",
      "  milestone train --database labels.db -o my-models",
      "  milestone train --source ir2vec -o my-models",
      "  milestone train --goal vocabulary -o my-vocabulary"
    })
final class TrainCommand implements Callable<Integer> {
  private static final int SIZE_EPOCHS = 16;

  enum Goal {
    SIZE,
    FORECAST,
    VOCABULARY
  }

  enum Preset {
    DEFAULT,
    PAPER
  }

  @Option(names = "--database", description = "The SQLite file that explore or evolve filled.")
  Path database = Path.of("milestone.db");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Where to write the models.")
  Path output = Path.of("models");

  @Option(
      names = "--goal",
      description =
          "The models to train: size or forecast. Without it, all that have labels. Or vocabulary:"
              + " IR2Vec's, on the corpus.")
  @Nullable Goal goal;

  @Option(
      names = "--preset",
      description = "default, or paper: forecasting models as MileStone's paper describes them.")
  Preset preset = Preset.DEFAULT;

  @Option(
      names = "--from",
      paramLabel = "FOLDER",
      description = "Models whose forecasting networks to start from.")
  @Nullable Path from;

  @Option(names = "--twin", description = "Also score a predictor without graph convolutions.")
  boolean twin;

  @Option(
      names = "--epochs",
      description =
          "Passes over the training functions. Without it, "
              + (SIZE_EPOCHS + " for size, " + ForecastOptions.EPOCHS + " for forecasts and ")
              + (ForecastOptions.PAPER_EPOCHS + " for the paper's. ")
              + ("For a vocabulary, " + VocabularyTraining.EPOCHS + " over the distinct triplets."))
  @Nullable Integer epochs;

  @Option(names = "--seed", description = "Seeds the weights, the batches and the episodes.")
  long seed = 1;

  @Mixin SourceOptions features = new SourceOptions();
  @Mixin CorpusOption corpus = new CorpusOption();
  @Mixin JsonOption json = new JsonOption();

  /** The folder, and the scores of each kind of model that was trained. */
  private final Map<String, Object> result = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    Installation.current().requireTraining("`milestone train`");
    ModelsFolder.requireReplaceable(output);
    TrainingOptions sizeOptions = new TrainingOptions(seed, epochs == null ? SIZE_EPOCHS : epochs);
    FeatureSource source = features.read(preset);
    boolean forecastOnly =
        goal == Goal.FORECAST || source != null || preset == Preset.PAPER || from != null || twin;
    if (forecastOnly && goal != null && goal != Goal.FORECAST) {
      throw new MilestoneException(
          "--source, --preset, --from and --twin are for the forecasting models; leave out --goal "
              + goal.name().toLowerCase(Locale.ROOT));
    }
    if (goal == Goal.VOCABULARY) {
      trainVocabulary();
      return 0;
    }
    if (corpus.manifest != null) {
      throw new MilestoneException(
          "only a vocabulary is trained on a corpus; add --goal vocabulary, or leave out --manifest");
    }
    if (from != null && !Adviser.isIn(from)) {
      throw new MilestoneException(
          from + " holds no forecasting models; give --from a folder that `milestone train` wrote");
    }
    boolean forecast = forecastOnly || (goal == null && hasRows(Format.SPECIMENS, "labels"));
    if (!forecast || (goal == null && !forecastOnly && hasRows(Format.LABELS, "results"))) {
      trainForSize(sizeOptions);
    }
    if (forecast) {
      trainForecasts(source);
    }
    ModelsFolder.complete(output, Installation.current().models());
    result.put("models", output);
    json.print(result, "The models are in " + output + "\n");
    return 0;
  }

  /** Asks without bringing the file to a later format. */
  private boolean hasRows(Format format, String table) {
    if (!Files.isRegularFile(database)) {
      return false;
    }
    try (Database file = Database.open(database, false, Format.LABELS)) {
      return file.has(format) && file.number("SELECT EXISTS (SELECT 1 FROM " + table + ")") > 0;
    }
  }

  private void trainForSize(TrainingOptions options) throws IOException {
    LabelSet labels = LabelSet.read(database);
    requireWritableOutput();
    Training training;
    try (ProgressBar progress = Bars.of("epochs", options.epochs()).build()) {
      training =
          Training.run(database.toString(), labels.book(), labels.units(), options, progress::step);
    }
    training.write(output);
    result.put("size", training.provenance().validation());
    print(training.provenance().validation());
  }

  private void trainVocabulary() throws IOException {
    requireWritableOutput();
    Path file = output.resolve(VocabularyFile.NAME);
    int passes = epochs == null ? VocabularyTraining.EPOCHS : epochs;
    VocabularyTraining training =
        VocabularyTraining.run(corpus.open(), passes, seed, file, System.err::println);
    result.put("vocabulary", file);
    result.put("training", training);
    json.print(result, training.text() + "The vocabulary is in " + file + "\n");
  }

  private void trainForecasts(@Nullable FeatureSource source) throws IOException {
    if (!hasRows(Format.SPECIMENS, "labels")) {
      throw new MilestoneException(
          database + " holds no label of time; run `milestone evolve` to measure some");
    }
    List<Specimen> specimens;
    boolean measured;
    try (SpecimenStore store = SpecimenStore.open(database)) {
      specimens = store.read(Split.TRAIN, Split.VALIDATION);
      measured = store.isEnergyMeasured();
    }
    requireWritableOutput();

    System.err.println("Training the forecasting models on " + specimens.size() + " functions");
    if (source != null && source.vocabulary() != null) {
      System.err.println(
          "IR2Score learns from the "
              + Coverage.of(source, specimens).size()
              + " timed ones that have IR2Vec's states");
    }
    ForecastProvenance provenance =
        ForecastTraining.train(
            specimens,
            ForecastOptions.of(seed, epochs, preset == Preset.PAPER, twin, measured),
            source,
            from,
            output);
    result.put("forecast", provenance);
    provenance.lines().forEach(json::say);
  }

  /** Better found out now than after minutes of training. */
  private void requireWritableOutput() {
    try {
      Files.delete(Files.createTempFile(Files.createDirectories(output), "probe", null));
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot write models to "
              + output
              + " ("
              + FileFault.cause(failure)
              + "); name a writable folder with -o",
          failure);
    }
  }

  private void print(List<HeldOutScore> scores) {
    if (scores.isEmpty()) {
      json.say("No validation project is labelled, so the models have no score.");
      return;
    }
    json.say("Bytes saved on the validation projects, by lookup in the labels:");
    json.say(HeldOutScore.HEADING);
    scores.forEach(score -> json.say(score.line()));
  }
}
