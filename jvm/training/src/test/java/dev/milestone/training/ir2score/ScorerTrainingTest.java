package dev.milestone.training.ir2score;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Ir2Score;
import dev.milestone.inference.forecast.ScorerCalibration;
import dev.milestone.inference.forecast.Scorers;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.training.ir2score.Verdicts.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScorerTrainingTest {
  private static final ForecastModels BEFORE =
      ForecastModels.of(PlantedTimes.BOOK)
          .withSetting(ForecastModels.SCORER, Scorers.GNNPP)
          .withSetting(ForecastModels.CAUTION, 7);

  @Test
  void ir2ScoreLearnsAPlantedRuleAndBecomesTheDefault(@TempDir Path folder) throws IOException {
    List<Specimen> heldOut = PlantedTimes.specimens(Split.VALIDATION, 40);
    List<Specimen> all = new ArrayList<>(PlantedTimes.specimens(Split.TRAIN, 120));
    all.addAll(heldOut);
    ScorerTraining training = run(all);
    String table = String.join("\n", training.comparison().lines());
    assertEquals(6, training.comparison().scores().size(), table);
    for (ScorerScore score : training.comparison().scores()) {
      boolean good = score.spearman() > 0.9 && score.error() < 0.15;
      assertEquals(score.scorer().equals(Scorers.IR2SCORE), good, table);
    }

    training.models().write(folder);
    ForecastModels models = ForecastModels.read(folder);
    assertEquals(Scorers.IR2SCORE, models.setting(ForecastModels.SCORER));
    try (Scorers scorers = new Scorers(models)) {
      assertTrue(scorers.caution(Scorers.IR2SCORE) < 7);
      // The estimate of cycles misses the planted factor of two on half of the candidates.
      Forecast mca = scorers.named(Scorers.MCA).score(PlantedTimes.sightings(heldOut)).get(0);
      assertEquals(Math.log(2) / Math.sqrt(2), mca.error(), 0.1);
      Forecast own = scorers.named(Scorers.IR2SCORE).score(PlantedTimes.sightings(heldOut)).get(0);
      assertTrue(own.error() < 0.2, own::toString);
    }
  }

  @Test
  void ir2ScoreLearnsTheRuleFromIr2VecTooAndCanGoBack() {
    List<Specimen> all = new ArrayList<>(PlantedTimes.specimens(Split.TRAIN, 120));
    all.addAll(PlantedTimes.specimens(Split.VALIDATION, 40));
    ScorerTraining training =
        ScorerTraining.run(BEFORE, PlantedTimes::guesses, all, PlantedTimes.IR2VEC, 1, null);
    String table = String.join("\n", training.comparison().lines());
    for (ScorerScore score : training.comparison().scores()) {
      assertEquals(score.scorer().equals(Scorers.IR2SCORE), score.error() < 0.3, table);
    }
    ForecastModels models = training.models();
    assertTrue(FeatureSource.of(models).isSameAs(PlantedTimes.IR2VEC));

    ForecastModels back =
        ScorerTraining.run(
                models, PlantedTimes::guesses, all.subList(0, 4), FeatureSource.PFS, 1, models)
            .models();
    assertEquals(FeatureSource.PFS, FeatureSource.of(back));
    assertEquals(Set.of(Ir2Score.FILE), back.files().keySet());
  }

  @Test
  void withoutValidationTheDefaultAndTheCautionStay() {
    ScorerTraining training = run(PlantedTimes.specimens(Split.TRAIN, 4));
    assertEquals(ScorerComparison.NONE, training.comparison());
    assertEquals(Scorers.GNNPP, training.models().setting(ForecastModels.SCORER));
    try (Scorers scorers = new Scorers(training.models())) {
      assertEquals(7, scorers.caution(Scorers.IR2SCORE));
    }
  }

  @Test
  void testSpecimensAreNeverLearnedFrom() {
    ForecastModels models = run(PlantedTimes.specimens(Split.TEST, 4)).models();
    assertTrue(models.files().isEmpty());
    try (Scorers scorers = new Scorers(models)) {
      assertThrows(MilestoneException.class, () -> scorers.named(Scorers.IR2SCORE));
    }
  }

  @Test
  void calibrationFindsHowFarAScorerOverstatesAndItsTrueError() {
    Random random = new Random(1);
    List<Verdict> verdicts = new ArrayList<>();
    for (int count = 0; count < 2000; count++) {
      double truth = random.nextGaussian() / 2;
      double error = random.nextBoolean() ? 0.05 : 0.3;
      Forecast boast = new Forecast(Math.exp(2 * truth), error / 3);
      verdicts.add(new Verdict(boast, Math.exp(truth + error * random.nextGaussian()), true));
    }
    ScorerCalibration fit = CalibrationFit.of(List.of(kernel(verdicts)));
    Forecast corrected = fit.correct(new Forecast(0.25, 0.1));
    assertEquals(0.5, corrected.ratio(), 0.01);
    assertEquals(0.3, corrected.error(), 0.06);
  }

  @Test
  void aCautiousPickIsAClearGainFromTheShortlist() {
    Verdicts function =
        kernel(
            List.of(
                new Verdict(new Forecast(0.5, 0.01), 0.4, false),
                new Verdict(new Forecast(0.6, 0.3), 1.1, true),
                new Verdict(new Forecast(0.9, 0.05), 0.8, true)));
    assertEquals(0.4, function.freePick());
    assertEquals(1.1, function.cautiousPick(1));
    assertEquals(0.8, function.cautiousPick(2));
    assertEquals(1, function.cautiousPick(3));
    assertEquals(2, Contestant.of("any", List.of(function)).caution());

    ScorerScore score = ScorerScore.of("any", function.kind(), List.of(function), 1);
    assertEquals(2.5, score.free().speedUp(), 1e-9);
    assertFalse(score.free().slower() > 0);
    assertEquals(1, score.cautious().slower());
    assertEquals(0.4, score.spearman(), 1e-9);
  }

  private static Verdicts kernel(List<Verdict> verdicts) {
    return new Verdicts(Specimen.Kind.KERNEL, verdicts);
  }

  private static ScorerTraining run(List<Specimen> specimens) {
    return ScorerTraining.run(BEFORE, PlantedTimes::guesses, specimens, FeatureSource.PFS, 1, null);
  }
}
