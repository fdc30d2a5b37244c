package dev.milestone.training.forecast;

import ai.djl.ndarray.NDManager;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Scorers;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.ModelsFolder;
import dev.milestone.training.Provenance;
import dev.milestone.training.Torch;
import dev.milestone.training.ir2score.Coverage;
import dev.milestone.training.ir2score.ScorerComparison;
import dev.milestone.training.ir2score.ScorerTraining;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Trains the forecasting models: the predictor, then the policy, then the scorers. */
public final class ForecastTraining {
  /** The setting that holds how many timed labels the predictor learned from. */
  private static final String LABELS = "timed_labels";

  /** With fewer labels than this share of the earlier models', those are only fine-tuned. */
  private static final double FEW_LABELS = 0.5;

  private final ForecastOptions options;
  private final List<Specimen> train;
  private final List<Specimen> validation;
  private final @Nullable ForecastModels earlier;
  private final FeatureSource source;
  private final long labels;

  private ForecastTraining(
      List<Specimen> specimens,
      ForecastOptions options,
      FeatureSource source,
      @Nullable ForecastModels earlier) {
    this.options = options;
    this.source = source;
    this.earlier = earlier;
    train = specimens.stream().filter(one -> one.split() == Split.TRAIN).toList();
    validation = specimens.stream().filter(one -> one.split() == Split.VALIDATION).toList();
    labels = ForecastProvenance.Data.timed(train);
    if (labels == 0) {
      throw new MilestoneException(
          "no train function has a label of time; run `milestone evolve` to measure some");
    }
    // Better refused now than after the predictor's training.
    Coverage.of(source, specimens);
  }

  /**
   * Learns from the train specimens, makes its choices on the validation ones, and writes {@code
   * out/forecast}. Test specimens are never read.
   *
   * @param from a models folder to start from, whose size models are copied if {@code out} has
   *     none. The paper's preset neither starts from earlier weights nor leaves any to start from.
   * @param source what IR2Score reads; null for that of the models to start from, or the feature
   *     set
   */
  public static ForecastProvenance train(
      List<Specimen> specimens,
      ForecastOptions options,
      @Nullable FeatureSource source,
      @Nullable Path from,
      Path out)
      throws IOException {
    ForecastModels earlier = from != null && Adviser.isIn(from) ? ForecastModels.read(from) : null;
    boolean usable = earlier != null && !options.paper() && Encoding.of(earlier) == Encoding.FULL;
    FeatureSource inherited =
        earlier != null && usable ? FeatureSource.of(earlier) : FeatureSource.PFS;
    ForecastTraining training =
        new ForecastTraining(
            specimens, options, source == null ? inherited : source, usable ? earlier : null);
    Outcome outcome;
    try (NDManager manager = Torch.start(options.seed())) {
      outcome = training.run(manager);
    }
    outcome.models.write(out);
    Provenance.write(outcome.provenance, out.resolve(ForecastModels.FOLDER));
    if (from != null) {
      ModelsFolder.complete(out, from);
    }
    return outcome.provenance;
  }

  private record Outcome(ForecastModels models, ForecastProvenance provenance) {}

  private Outcome run(NDManager manager) {
    if (earlier != null && labels < FEW_LABELS * earlier.number(LABELS)) {
      return fineTune(manager, earlier);
    }
    List<Recipe> book = book();
    PredictorTraining training = new PredictorTraining(manager, options, book, train, validation);
    PredictorTraining.Result predictor =
        options.paper() ? training.asPublished() : training.ensemble(Design.CHOSEN, earlier);
    List<PredictorScore> scores = new ArrayList<>(predictor.scores(Scorers.GNNPP));
    if (options.twin()) {
      scores.addAll(training.ensemble(Design.CHOSEN.flat(), null).scores("flat"));
      scores.sort(Comparator.comparing(PredictorScore::functions));
    }
    PolicyTraining policy = PolicyTraining.run(manager, predictor, options.seed());
    UsualRecipe usual =
        options.paper() ? UsualRecipe.STOCK : UsualRecipe.of(book, train, validation);
    ForecastModels models =
        policy
            .models()
            .withSetting(ForecastModels.USUAL, usual.recipe())
            .withSetting(ForecastModels.USUAL_TIME, 1 - usual.gain())
            .withSetting(ForecastModels.FIXED, FixedRecipe.of(book, train))
            .withSetting(ForecastModels.SCORER, Scorers.GNNPP)
            .withSetting(ForecastModels.TARGETS, architecture())
            .withSetting(ForecastModels.ENERGY, options.measuredEnergy() ? "measured" : "modelled")
            .withSetting(LABELS, labels);
    // The paper has no scorer but its predictor.
    ScorerTraining scorers = options.paper() ? unscored(models) : withScorers(models);
    return outcome(scorers, earlier == null ? "random" : "warm", usual, scores, policy);
  }

  private ScorerTraining withScorers(ForecastModels models) {
    try (Adviser adviser = Adviser.of(models)) {
      ScorerTraining scorers =
          ScorerTraining.run(models, adviser::advise, specimens(), source, options.seed(), earlier);
      if (!source.isSameAs(FeatureSource.of(scorers.models()))) {
        throw new MilestoneException(
            "IR2Score cannot be trained on "
                + source.name()
                + ": no timed recipe of the book changed a function as it sees it; measure more with `milestone evolve`");
      }
      return scorers;
    }
  }

  private static ScorerTraining unscored(ForecastModels models) {
    return new ScorerTraining(models, ScorerComparison.NONE);
  }

  private List<Specimen> specimens() {
    return Stream.concat(train.stream(), validation.stream()).toList();
  }

  /**
   * So few labels could only spoil the book, the policy, the scorers and the settings. Another
   * source needs new scorers all the same.
   */
  private Outcome fineTune(NDManager manager, ForecastModels from) {
    PredictorTraining.Result predictor =
        new PredictorTraining(manager, options, from.book(), train, validation)
            .fineTuned(Design.CHOSEN, from, labels / from.number(LABELS));
    PolicyTraining policy = PolicyTraining.kept(predictor.models(), predictor);
    ScorerTraining scorers =
        source.isSameAs(FeatureSource.of(from))
            ? unscored(policy.models())
            : withScorers(policy.models());
    return outcome(scorers, "fine-tuned", null, predictor.scores(Scorers.GNNPP), policy);
  }

  /** The recipes that were timed on a train function. */
  private List<Recipe> book() {
    return train.stream()
        .filter(specimen -> specimen.share() > 0)
        .flatMap(specimen -> specimen.labels().entrySet().stream())
        .filter(label -> Double.isFinite(label.getValue().ratios().seconds()))
        .map(label -> label.getKey())
        .filter(recipe -> !recipe.isStock())
        .distinct()
        .sorted(Comparator.comparing(Recipe::toString))
        .toList();
  }

  /** Labels are timed on the machine that compiles them, and models are trained there. */
  private static String architecture() {
    String name = System.getProperty("os.arch");
    return name.equals("amd64") ? "x86_64" : name;
  }

  private Outcome outcome(
      ScorerTraining scorers,
      String start,
      @Nullable UsualRecipe usual,
      List<PredictorScore> scores,
      PolicyTraining policy) {
    ForecastModels models = scorers.models();
    return new Outcome(
        models,
        new ForecastProvenance(
            1,
            options,
            start,
            Provenance.currentVersions(),
            ForecastProvenance.Data.of(specimens()),
            new TreeMap<>(models.settings()),
            usual,
            scores,
            policy.scores(),
            scorers.comparison()));
  }
}
