package dev.milestone.lab.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The stopping rules, on a machine with 2% noise, a wandering speed, and one run in ten slowed. */
class SimulatedNoiseTest {
  private static final double NOISE = 0.02;

  private final Random random = new Random(1);
  private double drift;

  @Test
  void equalProgramsAreRarelyConfirmed() throws Exception {
    assertBetween(0, 0.01, confirmed(1, 0.02, 4000));
    assertBetween(0, 0.01, confirmed(1, 60, 4000));
  }

  @Test
  void aGainOfFivePercentIsUsuallyConfirmed() throws Exception {
    assertBetween(0.95, 1, confirmed(0.95, 0.02, 500));
  }

  @Test
  void aBatchWhoseControlDriftsIsRepeated() throws Exception {
    // Draws that never reorder, so that a slow third place in each round falls on the control.
    var fixedOrder =
        new Random() {
          @Override
          public int nextInt(int bound) {
            return bound - 1;
          }
        };
    int[] runs = {0};
    Confirmer.Subject stock = () -> exactly(++runs[0] <= 16 && runs[0] % 2 == 0 ? 1.3 : 1);
    Confirmation confirmation =
        new Confirmer(() -> exactly(0.9), stock, fixedOrder).confirm(60, false);
    assertEquals(32, runs[0]);
    assertEquals(1, confirmation.control().ratio(), 1e-9);
    assertTrue(confirmation.isFaster());
  }

  @Test
  void racesAreShortAndTheirIntervalsHoldTheTruth() {
    for (double truth : new double[] {0.5, 0.95, 1, 1.1, 2}) {
      List<Estimate> races = races(truth);
      double covered = races.stream().filter(e -> e.low() <= truth && truth <= e.high()).count();
      double pairs = races.stream().mapToInt(Estimate::runs).average().orElseThrow();
      assertBetween(0.85, 1, covered / races.size());
      assertBetween(1, truth == 2 ? 1.5 : truth == 0.95 ? 8 : 6, pairs);
    }
  }

  @Test
  void anOutlierSeldomDropsAWinner() {
    List<Estimate> races = races(0.9);
    assertBetween(
        0, 0.03, races.stream().filter(e -> e.ratio() > 1).count() / (double) races.size());
  }

  @Test
  void poolingWithStockKeepsTheLuckOfAChainOfWinnersFromAddingUp() {
    List<Estimate> winners =
        races(0.99).stream().filter(race -> race.high() < 1).limit(12).toList();
    double chain = 1;
    double pooled = 1;
    double truth = 1;
    for (Estimate win : winners) {
      truth *= 0.99;
      chain *= win.ratio();
      var card = new Scorecard(new Referee(NOISE), new Referee(NOISE));
      while (card.size() < Referee.MOST_PAIRS) {
        card.add(run(truth), run(1));
      }
      pooled = Estimate.exact(pooled * win.ratio()).pooledWith(card.finish().time()).ratio();
    }
    assertBetween(0, 0.85, chain / truth);
    assertBetween(0.93, 1.02, pooled / truth);
  }

  private List<Estimate> races(double truth) {
    var referee = new Referee(NOISE);
    List<Estimate> estimates = new ArrayList<>();
    while (estimates.size() < 1000) {
      var card = new Scorecard(referee, new Referee(NOISE));
      do {
        card.add(run(truth), run(1));
      } while (!card.isDecided(0.02, false));
      estimates.add(card.finish().time());
    }
    return estimates;
  }

  private double confirmed(double truth, double secondsPerRun, int trials) throws Exception {
    int faster = 0;
    for (int trial = 0; trial < trials; trial++) {
      var confirmer = new Confirmer(() -> run(truth), () -> run(1), random);
      faster += confirmer.confirm(secondsPerRun, false).isFaster() ? 1 : 0;
    }
    return (double) faster / trials;
  }

  private Lap run(double seconds) {
    drift = 0.95 * drift + 0.005 * random.nextGaussian();
    double stall = random.nextInt(10) == 0 ? 0.5 * random.nextDouble() : 0;
    return exactly(seconds * Math.exp(drift + NOISE * random.nextGaussian()) * (1 + stall));
  }

  private static Lap exactly(double seconds) {
    return new Lap(seconds, Double.NaN, Optional.empty());
  }

  private static void assertBetween(double low, double high, double value) {
    assertTrue(low <= value && value <= high, value + " is not in " + low + ".." + high);
  }
}
