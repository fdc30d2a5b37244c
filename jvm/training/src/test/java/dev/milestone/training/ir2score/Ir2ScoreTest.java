package dev.milestone.training.ir2score;

import static dev.milestone.inference.forecast.FeatureSource.PFS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ai.djl.ndarray.NDManager;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Sighting;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Ir2Score;
import dev.milestone.inference.forecast.StateSequences;
import dev.milestone.lab.corpus.Split;
import dev.milestone.training.OnnxGraph;
import dev.milestone.training.Torch;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class Ir2ScoreTest {
  /** More than one batch. */
  private static final List<Sighting> SIGHTINGS =
      PlantedTimes.sightings(PlantedTimes.specimens(Split.VALIDATION, 20));

  private static NDManager manager;
  private static Ir2ScoreTrainer trainer;
  private static Ir2Score scorer;

  @BeforeAll
  static void train() {
    manager = Torch.start(1);
    trainer = trained();
    scorer = load(trainer.toOnnx());
  }

  @AfterAll
  static void close() {
    scorer.close();
    manager.close();
  }

  @Test
  void onnxRuntimeGivesTheTrainersOutputs() {
    StateSequences sequences = new StateSequences(PFS, SIGHTINGS.size());
    for (int row = 0; row < SIGHTINGS.size(); row++) {
      Sighting one = SIGHTINGS.get(row);
      sequences.set(
          row, PFS.tokens(one.input()), PFS.tokens(one.stock()), PFS.tokens(one.candidate()));
    }
    List<float[]> members =
        IntStream.range(0, Ir2Score.MEMBERS)
            .mapToObj(member -> trainer.logarithms(member, sequences))
            .toList();
    List<Forecast> forecasts = scorer.score(SIGHTINGS);
    for (int row = 0; row < SIGHTINGS.size(); row++) {
      SummaryStatistics ratios = new SummaryStatistics();
      SummaryStatistics variances = new SummaryStatistics();
      for (float[] logarithms : members) {
        ratios.addValue(logarithms[2 * row]);
        variances.addValue(Math.exp(2 * logarithms[2 * row + 1]));
      }
      double error = Math.sqrt(variances.getMean() + ratios.getPopulationVariance());
      assertEquals(ratios.getMean(), Math.log(forecasts.get(row).ratio()), 1e-5);
      assertEquals(error, forecasts.get(row).error(), 1e-5);
    }
    assertTrue(forecasts.stream().anyMatch(one -> Math.abs(one.ratio() - 1) > 0.05));
  }

  @Test
  void swappingTheStatesInvertsTheRatioAndKeepsTheError() {
    for (Sighting one : SIGHTINGS) {
      List<Forecast> both =
          scorer.score(List.of(one, new Sighting(one.input(), one.candidate(), one.stock(), 1)));
      assertEquals(1, both.get(0).ratio() * both.get(1).ratio(), 1e-5);
      assertEquals(both.get(0).error(), both.get(1).error(), 1e-5);
    }
  }

  @Test
  void identicalStatesGiveExactlyOne() {
    for (Sighting one : SIGHTINGS) {
      Sighting same = new Sighting(one.input(), one.candidate(), one.candidate(), 0.5);
      assertEquals(1, scorer.score(List.of(same)).get(0).ratio());
    }
  }

  @Test
  void noLoopsManyLoopsAndHugeFiguresGiveFiniteForecasts() {
    Sighting one = SIGHTINGS.get(0);
    float[] huge = one.stock().features().clone();
    Arrays.fill(huge, Float.MAX_VALUE);
    FunctionState bare = new FunctionState(one.stock().features(), List.of(), 0, 0);
    FunctionState vast =
        new FunctionState(huge, Collections.nCopies(9, one.stock().loops().get(0)), 1e300, 1);
    Forecast forecast = scorer.score(List.of(new Sighting(bare, bare, vast, 1))).get(0);
    assertTrue(forecast.ratio() > 0 && Double.isFinite(forecast.bound(1)), forecast::toString);
    assertEquals(List.of(), scorer.score(List.of()));
  }

  @Test
  void theSameSeedGivesTheSameFile() {
    Torch.start(1).close();
    assertArrayEquals(trainer.toOnnx(), trained().toOnnx());
  }

  @Test
  void aWarmStartBeginsWithTheEarlierWeights() {
    Map<String, float[]> earlier = OnnxGraph.weightsOf(Ir2Score.FILE, trainer.toOnnx());
    byte[] untrained = new Ir2ScoreTrainer(manager, PFS, timings(3), 2, earlier).toOnnx();
    Map<String, float[]> start = OnnxGraph.weightsOf(Ir2Score.FILE, untrained);
    for (String name : List.of("member1_embed_loops_matrix", "member3_error_bias")) {
      assertNotNull(start.get(name));
      assertArrayEquals(earlier.get(name), start.get(name));
    }
  }

  @Test
  void aFileThatIsNoNetworkIsNamedInTheError() {
    MilestoneException failure =
        assertThrows(MilestoneException.class, () -> load(new byte[] {1, 2, 3}));
    assertTrue(String.valueOf(failure.getMessage()).contains("forecast/ir2score.onnx"));
  }

  @Test
  void speedUpsOutsideThePapersRangeWeighMoreAndNoisyOnesLess() {
    double usual = WeightedLoss.weight(1, 0);
    assertEquals(usual, WeightedLoss.weight(0.8, 0));
    assertEquals(usual, WeightedLoss.weight(1.5, 0));
    assertTrue(WeightedLoss.weight(0.79, 0) > usual);
    assertTrue(WeightedLoss.weight(1.51, 0) > usual);
    assertTrue(WeightedLoss.weight(1, 0.01) < usual);
  }

  private static Ir2ScoreTrainer trained() {
    Ir2ScoreTrainer fresh = new Ir2ScoreTrainer(manager, PFS, timings(16), 1, Map.of());
    fresh.train();
    return fresh;
  }

  private static List<Timings> timings(int count) {
    return PlantedTimes.specimens(Split.TRAIN, count).stream()
        .map(one -> Timings.of(one, PFS))
        .toList();
  }

  private static Ir2Score load(byte[] file) {
    return new Ir2Score(ForecastModels.of(PlantedTimes.BOOK).withFile(Ir2Score.FILE, file));
  }
}
