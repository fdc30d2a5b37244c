package dev.milestone.lab.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The paired runs of one race. */
final class Scorecard {
  private record Pair(Lap candidate, Lap rival) {}

  private final Referee time;
  private final Referee energy;
  private final List<Pair> pairs = new ArrayList<>();

  Scorecard(Referee time, Referee energy) {
    this.time = time;
    this.energy = energy;
  }

  void add(Lap candidate, Lap rival) {
    pairs.add(new Pair(candidate, rival));
  }

  int size() {
    return pairs.size();
  }

  /** Where energy counts, a candidate that has lost on time may still win on that. */
  boolean isDecided(double margin, boolean wantsEnergy) {
    double[] joules = ratios(Lap::joules);
    return time.judge(ratios(Lap::seconds), margin) != Referee.Verdict.OPEN
        && (!wantsEnergy
            || joules.length == 0
            || energy.judge(joules, margin) != Referee.Verdict.OPEN);
  }

  Race.Timed finish() {
    double[] seconds = ratios(Lap::seconds);
    double[] joules = ratios(Lap::joules);
    List<Pair> sampled =
        pairs.stream()
            .filter(pair -> pair.candidate.heat().isPresent() && pair.rival.heat().isPresent())
            .toList();
    var race =
        new Race.Timed(
            time.estimate(seconds),
            joules.length == 0 ? Optional.empty() : Optional.of(energy.estimate(joules)),
            sampled.stream().map(pair -> pair.candidate.heat().orElseThrow()).toList(),
            sampled.stream().map(pair -> pair.rival.heat().orElseThrow()).toList());
    time.learn(seconds);
    energy.learn(joules);
    return race;
  }

  /** As logarithms, without the pairs in which a meter was absent or stood still. */
  private double[] ratios(ToDoubleFunction<Lap> quantity) {
    return pairs.stream()
        .mapToDouble(
            pair ->
                Math.log(
                    quantity.applyAsDouble(pair.candidate) / quantity.applyAsDouble(pair.rival)))
        .filter(Double::isFinite)
        .toArray();
  }
}
