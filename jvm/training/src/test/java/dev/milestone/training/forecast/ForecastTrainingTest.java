package dev.milestone.training.forecast;

import static dev.milestone.training.forecast.PlantedSpecimens.ADDS;
import static dev.milestone.training.forecast.PlantedSpecimens.BOOK;
import static dev.milestone.training.forecast.PlantedSpecimens.COOL;
import static dev.milestone.training.forecast.PlantedSpecimens.MILD;
import static dev.milestone.training.forecast.PlantedSpecimens.MULTIPLIES;
import static dev.milestone.training.forecast.PlantedSpecimens.SMALL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("NullAway.Init")
class ForecastTrainingTest {
  private static final List<Specimen> VALIDATION = PlantedSpecimens.of(Split.VALIDATION, 24);
  private static final Situation ADDING = PlantedSpecimens.situation(true, false, 1);

  @TempDir static Path models;
  private static ForecastProvenance provenance;
  private static Adviser adviser;

  @BeforeAll
  static void train() throws IOException {
    List<Specimen> specimens = new ArrayList<>(PlantedSpecimens.of(Split.TRAIN, 128));
    specimens.addAll(VALIDATION);
    provenance =
        ForecastTraining.train(
            specimens, new ForecastOptions(1, 50, false, true, false), null, null, models);
    adviser = Adviser.load(models);
  }

  @AfterAll
  static void close() {
    adviser.close();
  }

  private static Advice advice(Adviser from, Situation situation) {
    return from.advise(List.of(situation)).get(0);
  }

  private static Recipe pick(Situation situation, String objective, Figures limits) {
    return advice(adviser, situation)
        .shortlist(new Aim(Objective.parse(objective), limits), 1)
        .get(0);
  }

  @Test
  void thePolicyFollowsAnEdgeInTheDeepestLoop() {
    assertEquals(ADDS, pick(ADDING, "speed", Aim.NO_LIMITS));
    assertEquals(
        MULTIPLIES, pick(PlantedSpecimens.situation(false, false, 1), "speed", Aim.NO_LIMITS));
  }

  @Test
  void thePolicyFollowsTheLoopsFeatures() {
    assertEquals(ADDS, pick(ADDING, "energy", Aim.NO_LIMITS));
    assertEquals(COOL, pick(PlantedSpecimens.situation(true, true, 1), "energy", Aim.NO_LIMITS));
  }

  @ParameterizedTest
  @CsvSource({
    "mu=0.02, Infinity, Infinity, Infinity, adds",
    "mu=0.3, Infinity, Infinity, Infinity, mild",
    "mu=0.9, Infinity, Infinity, Infinity, small",
    "speed, Infinity, 2, Infinity, mild",
    "speed, Infinity, 0.9, Infinity, small",
    "size, 1.03, Infinity, Infinity, stock",
    "size, 0.9, Infinity, Infinity, mild",
    "size, Infinity, Infinity, 0.92, mild"
  })
  void onePolicyServesEveryAim(
      String objective, double time, double size, double energy, String best) {
    assertEquals(Recipe.parse(best), pick(ADDING, objective, new Figures(time, size, energy)));
  }

  @Test
  void aShortlistNamesNoRecipeTwiceAndEndsAtStock() {
    List<Recipe> picks = advice(adviser, ADDING).shortlist(Panel.SPEED, 20);
    assertEquals(picks.size(), Set.copyOf(picks).size(), picks.toString());
    assertEquals(picks.size() - 1, picks.indexOf(Recipe.STOCK), picks.toString());
  }

  @Test
  void forecastsAreNearTheTruthAndSaySo() {
    for (Recipe recipe : BOOK) {
      for (Quantity quantity : Quantity.values()) {
        Forecast forecast = advice(adviser, ADDING).forecast(recipe, quantity);
        double truth = PlantedSpecimens.truth(recipe, true, false).of(quantity);
        assertEquals(1, forecast.ratio() / truth, 0.12, recipe + " " + quantity);
        assertTrue(forecast.error() > 0 && forecast.error() < 0.15, forecast.toString());
      }
    }
    assertEquals(new Forecast(1, 0), advice(adviser, ADDING).forecast(Recipe.STOCK, Quantity.TIME));
  }

  @Test
  void aForecastDoesNotDependOnTheModulesOtherFunctions() {
    List<Situation> module =
        new ArrayList<>(Collections.nCopies(300, PlantedSpecimens.situation(false, true, 2)));
    module.add(ADDING);
    assertEquals(
        advice(adviser, ADDING).forecast(ADDS, Quantity.TIME).ratio(),
        adviser.advise(module).get(300).forecast(ADDS, Quantity.TIME).ratio(),
        1e-5);
    assertEquals(List.of(), adviser.advise(List.of()));
  }

  @Test
  void theFlatTwinCannotSeeTheEdge() {
    List<PredictorScore> scores =
        provenance.predictor().stream().filter(one -> one.functions().equals("generated")).toList();
    assertEquals(List.of("gnnpp", "flat"), scores.stream().map(PredictorScore::predictor).toList());
    assertTrue(scores.get(0).timeMiss() < scores.get(1).timeMiss() / 3, scores.toString());
  }

  @Test
  void bothAlgorithmsMatchTheOracleAndBeatAnyFixedRecipe() {
    Map<String, Double> speed = provenance.choices().get(0).shares();
    for (String algorithm : List.of("dqn", "ppo", "cautious")) {
      assertEquals(0.6, speed.getOrDefault(algorithm, 0.0), 0.02, speed.toString());
    }
    assertTrue(speed.getOrDefault("fixed", 1.0) < 0.4, speed.toString());
    assertEquals((0.6 + 0.51 + 0.1) / 3, ForecastValidation.gain(models, VALIDATION), 0.04);
  }

  @Test
  void theManifestSaysWhatTheModelsKnow() {
    assertEquals(BOOK, adviser.book());
    assertNull(adviser.usual());
    assertTrue(adviser.knows("x86_64-pc-linux-gnu") && adviser.isEnergyModelled());
    assertFalse(adviser.knows("thumbv7em-none-eabi"));
  }

  @Test
  void aFewLabelsAdjustEarlierModelsWithoutErasingThem(@TempDir Path tuned) throws IOException {
    Label slower = new Label(new Figures(1.2, 1.2, 1.2), 0.01, null, Double.NaN);
    Specimen own =
        PlantedSpecimens.specimen(
            "own", Specimen.Kind.PROGRAM, Split.TRAIN, ADDING, Map.of(MILD, slower));
    ForecastTraining.train(
        List.of(own), ForecastOptions.of(1, null, false, false, false), null, models, tuned);
    try (Adviser after = Adviser.load(tuned)) {
      assertEquals(BOOK, after.book());
      assertTrue(
          advice(after, ADDING).forecast(MILD, Quantity.TIME).ratio()
              > 1.02 * advice(adviser, ADDING).forecast(MILD, Quantity.TIME).ratio());
    }
    assertEquals(
        ForecastValidation.gain(models, VALIDATION),
        ForecastValidation.gain(tuned, VALIDATION),
        0.02);
  }

  @Test
  void thePapersPresetLoadsLikeAnyOther(@TempDir Path paper) throws IOException {
    ForecastTraining.train(
        PlantedSpecimens.of(Split.TRAIN, 64),
        new ForecastOptions(1, 50, true, false, false),
        null,
        null,
        paper);
    try (Adviser published = Adviser.load(paper)) {
      Advice advice = advice(published, ADDING);
      assertEquals(0.5, advice.forecast(SMALL, Quantity.SIZE).ratio(), 0.1);
      // Its reward asks for the target's energy, not for at most that.
      Figures target = new Figures(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, 0.8);
      assertTrue(advice.shortlist(new Aim(Objective.parse("mu=0.5"), target), 3).contains(MILD));
    }
  }

  @Test
  void testFunctionsAreNeverLearned(@TempDir Path out) {
    List<Specimen> test = PlantedSpecimens.of(Split.TEST, 5);
    MilestoneException refusal =
        assertThrows(
            MilestoneException.class,
            () ->
                ForecastTraining.train(
                    test, ForecastOptions.of(1, null, false, false, false), null, null, out));
    assertTrue(String.valueOf(refusal.getMessage()).contains("no train function"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          manifest.json  | "version": 1         | "version": 99          | has version 99
          manifest.json  | "feature_version":   | "feature_version": 9, "": | has feature_version 9
          manifest.json  | "mild"               | "wild"                 | does not match its checksum
          manifest.json  | "settings"           | settings               | is not a manifest
          policy.onnx    | values               | valued                 | policy.onnx is truncated or damaged
          """)
  void aDamagedOrNewerFileIsNamed(
      String name, String was, String is, String error, @TempDir Path copy) throws IOException {
    ForecastModels.read(models).write(copy);
    Path file = copy.resolve("forecast").resolve(name);
    Files.writeString(file, Files.readString(file, ISO_8859_1).replace(was, is), ISO_8859_1);
    String message =
        String.valueOf(
            assertThrows(MilestoneException.class, () -> Adviser.load(copy)).getMessage());
    assertTrue(message.contains(error) && message.contains(file.toString()), message);
  }

  @Test
  void networksOfAnotherBookAreRefused() {
    ForecastModels whole = ForecastModels.read(models);
    ForecastModels shorter =
        new ForecastModels("f", BOOK.subList(0, 3), whole.settings(), whole.files());
    try (Adviser unfit = Adviser.of(shorter)) {
      String message =
          String.valueOf(
              assertThrows(MilestoneException.class, () -> advice(unfit, ADDING)).getMessage());
      assertTrue(message.contains("f/predictor.onnx is not the network"), message);
    }
  }
}
