package dev.milestone.training.ir2score;

import ai.djl.ndarray.NDManager;
import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Ir2Score;
import dev.milestone.inference.forecast.McaScorer;
import dev.milestone.inference.forecast.ScorerCalibration;
import dev.milestone.inference.forecast.Scorers;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.OnnxGraph;
import dev.milestone.training.Torch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Models with their scorers: IR2Score trained, every scorer calibrated, and the best the default.
 */
public record ScorerTraining(ForecastModels models, ScorerComparison comparison) {

  /**
   * Learns from the train specimens, and calibrates and compares on the validation ones. Without
   * those, it calibrates on the train specimens, and the default scorer stays as it is.
   *
   * @param adviser the predictor and the policy of these models
   * @param earlier models whose IR2Score to start from, if it reads the same source
   */
  public static ScorerTraining run(
      ForecastModels models,
      Function<List<Situation>, List<Advice>> adviser,
      List<Specimen> specimens,
      FeatureSource source,
      long seed,
      @Nullable ForecastModels earlier) {
    List<Specimen> covered = Coverage.of(source, specimens);
    List<Specimen> train = within(covered, Split.TRAIN);
    List<Exam> exams = exams(within(covered, Split.VALIDATION), models.book(), adviser);
    boolean heldOut = hasCandidates(exams);
    if (!heldOut) {
      exams = exams(train, models.book(), adviser);
    }
    if (!hasCandidates(exams)) {
      return new ScorerTraining(models, ScorerComparison.NONE);
    }
    Contest contest = new Contest(withIr2Score(models, source, train, seed, earlier));
    contest.hold(exams);
    return heldOut ? contest.decide() : new ScorerTraining(contest.models, ScorerComparison.NONE);
  }

  static List<Specimen> within(List<Specimen> specimens, Split split) {
    return specimens.stream().filter(one -> one.split() == split).toList();
  }

  static List<Exam> exams(
      List<Specimen> specimens,
      List<Recipe> book,
      Function<List<Situation>, List<Advice>> adviser) {
    List<Advice> advice = adviser.apply(specimens.stream().map(Specimen::situation).toList());
    return IntStream.range(0, specimens.size())
        .mapToObj(index -> Exam.of(specimens.get(index), book, advice.get(index)))
        .toList();
  }

  private static boolean hasCandidates(List<Exam> exams) {
    return exams.stream().anyMatch(exam -> !exam.sightings().isEmpty());
  }

  /** Adds none where no recipe changed the state of a timed function. */
  static ForecastModels withIr2Score(
      ForecastModels models,
      FeatureSource source,
      List<Specimen> train,
      long seed,
      @Nullable ForecastModels earlier) {
    List<Timings> functions = train.stream().map(one -> Timings.of(one, source)).toList();
    if (functions.stream().allMatch(function -> function.states().size() == 1)) {
      return models;
    }
    Map<String, float[]> weights =
        earlier != null
                && earlier.files().containsKey(Ir2Score.FILE)
                && source.isSameAs(FeatureSource.of(earlier))
            ? OnnxGraph.weightsOf(earlier.path(Ir2Score.FILE), earlier.file(Ir2Score.FILE))
            : Map.of();
    try (NDManager manager = Torch.start(seed)) {
      Ir2ScoreTrainer trainer = new Ir2ScoreTrainer(manager, source, functions, seed, weights);
      trainer.train();
      return source.withIr2Score(models, trainer.toOnnx());
    }
  }

  /** Calibrates the scorers as they enter. */
  private static final class Contest {
    private final List<Contestant> contestants = new ArrayList<>();
    private ForecastModels models;

    Contest(ForecastModels models) {
      this.models = models;
    }

    void hold(List<Exam> exams) {
      // The predictor's own training has calibrated it.
      List<Verdicts> predicted = exams.stream().map(Exam::predicted).toList();
      contestants.add(Contestant.of(Scorers.GNNPP, predicted));
      if (models.files().containsKey(Ir2Score.FILE)) {
        try (Ir2Score network = new Ir2Score(models)) {
          enter(Scorers.IR2SCORE, exams.stream().map(exam -> exam.takenBy(network)).toList());
        }
      }
      enter(Scorers.MCA, exams.stream().map(exam -> exam.takenBy(new McaScorer(0))).toList());
    }

    private void enter(String name, List<Verdicts> raw) {
      ScorerCalibration calibration = CalibrationFit.of(raw);
      models = calibration.addTo(models, name);

      contestants.add(Contestant.of(name, raw, calibration));
    }

    ScorerTraining decide() {
      ScorerComparison comparison = ScorerComparison.of(contestants);
      ForecastModels decided =
          models.withSetting(ForecastModels.SCORER, comparison.standings().get(0).scorer());
      for (Contestant contestant : contestants) {
        decided = decided.withSetting(Scorers.cautionOf(contestant.name()), contestant.caution());
      }
      return new ScorerTraining(decided, comparison);
    }
  }
}
