package dev.milestone.training.forecast;

import ai.djl.ndarray.NDManager;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.ErrorModel;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Predictor;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.Descent;
import dev.milestone.training.OnnxGraph;
import dev.milestone.training.Weights;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a predictor (GNNPP) of the labels: trained, exported, and with its errors calibrated. */
final class PredictorTraining {
  private static final double PAPER_RATE = 0.01;

  /** Against that of a whole training. */
  private static final double FINE_RATE = 0.25;

  /** The least share of the way from the earlier weights to the tuned ones that is taken. */
  private static final double LEAST_CHANGE = 0.2;

  private final NDManager manager;
  private final ForecastOptions options;
  private final List<Recipe> book;
  private final List<Specimen> train;
  private final List<Specimen> validation;
  private final List<Lesson> lessons;

  PredictorTraining(
      NDManager manager,
      ForecastOptions options,
      List<Recipe> book,
      List<Specimen> train,
      List<Specimen> validation) {
    this.manager = manager;
    this.options = options;
    this.book = book;
    this.train = train;
    this.validation = validation;
    Encoding encoding = options.paper() ? Encoding.PAPER : Encoding.FULL;
    lessons = train.stream().map(specimen -> Lesson.of(specimen, book, encoding)).toList();
  }

  /** A predictor, and its forecasts for the train and the validation functions. */
  record Result(ForecastModels models, Folds folds, List<Trial> train, List<Trial> validation) {
    /** The train functions are scored only where one member left each out. */
    List<PredictorScore> scores(String name) {
      List<PredictorScore> scores = new ArrayList<>();
      for (Panel panel : Panel.of(validation)) {
        scores.add(PredictorScore.of(panel.name(), name, panel));
      }
      for (Panel panel : Panel.of(folds.count() > 0 ? train : List.of())) {
        scores.add(PredictorScore.of(panel.name() + ", left out", name, panel));
      }
      return scores;
    }
  }

  Result asPublished() {
    PredictorNetwork network = new PaperPredictor(book.size());
    Folds none = new Folds(0);
    Descent descent = descend(network, none, Map.of(), Descent.Pace.exponential(PAPER_RATE));
    return calibrated(network, descent.online(), none);
  }

  Result ensemble(Design design, @Nullable ForecastModels earlier) {
    Map<String, float[]> start = earlier == null ? Map.of() : weightsOf(earlier);
    // The earlier standardisation would go on hiding features that only the new functions have.
    PredictorNetwork network = new EnsemblePredictor(design, book.size(), lessons, Map.of());
    Folds folds = Folds.of(train, design.members());
    Descent.Pace pace = Descent.Pace.linear(design.learningRate(), design.weightDecay());
    return calibrated(network, descend(network, folds, start, pace).averaged(), folds);
  }

  /**
   * Adjusts a predictor that learned from many more labels. It moves slowly, and then only part of
   * the way, so that it keeps what it knew; its errors stay as they were calibrated.
   *
   * @param share the number of these labels against the number that it learned from
   */
  Result fineTuned(Design design, ForecastModels earlier, double share) {
    Map<String, float[]> start = weightsOf(earlier);
    PredictorNetwork network = new EnsemblePredictor(design, book.size(), lessons, start);
    Folds none = new Folds(0);
    Descent.Pace pace = Descent.Pace.linear(FINE_RATE * design.learningRate(), 0);
    Weights blend = new Weights(manager, network.layers(), options.seed(), false, start);
    float change = (float) Math.max(Math.sqrt(share), LEAST_CHANGE);
    blend.approach(descend(network, none, start, pace).averaged(), change);
    byte[] file = network.export(blend.toFloats());
    return tried(earlier.withFile(ForecastModels.PREDICTOR_FILE, file), none);
  }

  private static Map<String, float[]> weightsOf(ForecastModels models) {
    String file = ForecastModels.PREDICTOR_FILE;
    return OnnxGraph.weightsOf(models.path(file), models.file(file));
  }

  private Descent descend(
      PredictorNetwork network, Folds folds, Map<String, float[]> start, Descent.Pace pace) {
    return new PredictorTrainer(network, lessons, folds, options.seed())
        .train(manager, start, options.epochs(), pace);
  }

  private Result calibrated(PredictorNetwork network, Weights weights, Folds folds) {
    ForecastModels models =
        ForecastModels.of(book)
            .withFile(ForecastModels.PREDICTOR_FILE, network.export(weights.toFloats()))
            .withSetting(ForecastModels.MEMBERS, network.members())
            .withSetting(
                ForecastModels.ENCODING, network.encoding().name().toLowerCase(Locale.ROOT));
    for (Quantity quantity : Quantity.values()) {
      models = ErrorModel.WARY.addTo(models, quantity);
    }
    Result raw = tried(models, folds);
    List<Trial> unseen = new ArrayList<>(raw.validation);
    unseen.addAll(folds.count() > 0 ? raw.train : List.of());
    for (Quantity quantity : Quantity.values()) {
      models = ErrorFit.of(unseen, quantity).addTo(models, quantity);
    }
    return tried(models, folds);
  }

  private Result tried(ForecastModels models, Folds folds) {
    try (Predictor predictor = new Predictor(models)) {
      return new Result(
          models,
          folds,
          Trial.of(train, book, predictor, folds),
          Trial.of(validation, book, predictor));
    }
  }
}
