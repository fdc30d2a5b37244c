package dev.milestone.lab.run;

import dev.milestone.lab.run.Confirmation.Finding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Decides whether a gain is real. Each round runs the winner once and stock twice, in random order.
 * Stopping as soon as a gain shows would find gains in noise, so the number of rounds is fixed in
 * advance, and the gain is looked at no more than twice.
 */
final class Confirmer {
  private static final double LEAST_GAIN = 0.01;
  private static final double RISK_OF_A_LOOK = 0.0025;
  private static final double RISK_OF_FALSE_DRIFT = 0.01;
  private static final int MOST_BATCHES = 3;
  private static final double SECONDS_OF_A_BATCH = 3;
  private static final int FEWEST_ROUNDS = 8;
  private static final int MOST_ROUNDS = 20;

  /** Takes one fresh measurement. */
  interface Subject {
    Lap run() throws IOException, Misbehaviour;
  }

  private record Round(Lap winner, Lap stock, Lap control) {}

  private final Subject winner;
  private final Subject stock;
  private final Random random;

  Confirmer(Subject winner, Subject stock, Random random) {
    this.winner = winner;
    this.stock = stock;
    this.random = random;
  }

  Confirmation confirm(double secondsPerRun, boolean wantsEnergy) throws IOException, Misbehaviour {
    int count = rounds(secondsPerRun);
    List<Round> rounds = steadyBatch(count, wantsEnergy);
    if (findings(rounds, wantsEnergy).anyMatch(Confirmer::isInDoubt)) {
      rounds.addAll(steadyBatch(2 * count, wantsEnergy));
    }
    return new Confirmation(
        Optional.empty(),
        find(rounds, Lap::seconds).orElseThrow(),
        find(rounds, Lap::joules),
        Reading.of(rounds.stream().map(Round::winner).toList()),
        Reading.of(rounds.stream().flatMap(r -> Stream.of(r.stock, r.control)).toList()));
  }

  private static int rounds(double secondsPerRun) {
    return (int)
        Math.max(FEWEST_ROUNDS, Math.min(MOST_ROUNDS, SECONDS_OF_A_BATCH / 3 / secondsPerRun));
  }

  private static boolean isInDoubt(Finding finding) {
    return !finding.isGain() && finding.ratio().ratio() < 1 - LEAST_GAIN;
  }

  /** Only the control decides on a repeat, so repeats do not favour the winner. */
  private List<Round> steadyBatch(int count, boolean wantsEnergy) throws IOException, Misbehaviour {
    for (int batch = 1; ; batch++) {
      List<Round> rounds = new ArrayList<>();
      while (rounds.size() < count) {
        rounds.add(round());
      }
      if (batch == MOST_BATCHES || findings(rounds, wantsEnergy).allMatch(Finding::isSteady)) {
        return rounds;
      }
    }
  }

  private Round round() throws IOException, Misbehaviour {
    List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
    Collections.shuffle(order, random);
    Lap[] laps = new Lap[3];
    for (int side : order) {
      laps[side] = (side == 0 ? winner : stock).run();
    }
    return new Round(laps[0], laps[1], laps[2]);
  }

  private static Stream<Finding> findings(List<Round> rounds, boolean wantsEnergy) {
    return Stream.concat(
        find(rounds, Lap::seconds).stream(),
        wantsEnergy ? find(rounds, Lap::joules).stream() : Stream.empty());
  }

  /** Empty if too few rounds have the quantity. */
  private static Optional<Finding> find(List<Round> all, ToDoubleFunction<Lap> quantity) {
    ToDoubleFunction<Lap> log = lap -> Math.log(quantity.applyAsDouble(lap));
    List<Round> rounds =
        all.stream()
            .filter(
                r ->
                    Stream.of(r.winner, r.stock, r.control)
                        .mapToDouble(quantity)
                        .allMatch(x -> x > 0))
            .toList();
    if (rounds.size() < FEWEST_ROUNDS - 2) {
      return Optional.empty();
    }
    // One run against one run: noise is skewed, so an average of stock's two would be biased.
    Robust ratio =
        Robust.of(
            rounds.stream()
                .mapToDouble(r -> log.applyAsDouble(r.winner) - log.applyAsDouble(r.stock))
                .toArray());
    Robust control =
        Robust.of(
            rounds.stream()
                .mapToDouble(r -> log.applyAsDouble(r.control) - log.applyAsDouble(r.stock))
                .toArray());
    double drift = Math.abs(control.centre());
    boolean isSteady = drift <= Math.max(LEAST_GAIN / 2, control.reach(RISK_OF_FALSE_DRIFT));
    boolean isGain =
        ratio.centre() < Math.min(Math.log1p(-LEAST_GAIN), -drift)
            && ratio.centre() + ratio.reach(RISK_OF_A_LOOK) + (isSteady ? 0 : drift) < 0;
    return Optional.of(
        new Finding(
            ratio.asRatio(rounds.size()), control.asRatio(rounds.size()), isSteady, isGain));
  }
}
