package dev.milestone.lab.learn.labelling;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.counts.BranchCounts;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.counts.WorkCounts;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.workloads.Source;
import dev.milestone.lab.run.EnergySource;
import dev.milestone.lab.run.Heat;
import dev.milestone.lab.run.Robust;
import dev.milestone.lab.run.SampledRuns;
import dev.milestone.lab.run.SampledRuns.Run;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a workload's candidates in turn with stock, and holds their output to stock's. */
final class Track {
  private static final Duration STOCK_LIMIT = Duration.ofMinutes(10);
  private static final int CANDIDATES_PER_STOCK_RUN = 4;
  private static final int FEWEST_STOCK_RUNS = 4;
  private static final int TRIES = 3;

  /** A build that takes so many times as long as stock is run only once. */
  private static final double HOPELESS = 3;

  /** And one that takes so many times as long, and a second more, is stopped. */
  private static final int ENDLESS = 20;

  /** Two runs agree within this much, and a part of the effect that they show. */
  private static final double AGREEMENT = 0.05;

  private static final double AGREEMENT_PER_EFFECT = 0.1;

  private final Rig rig;
  private final SampledRuns runs;
  private final Path stock;
  private final Run first;
  private final Random random = new Random(0);

  /** Of stock's runs, so that a busy machine makes no candidate time out. */
  private double longestWall;

  Track(Rig rig, SampledRuns runs) throws IOException {
    this.rig = rig;
    this.runs = runs;
    stock = rig.linkStock();
    first = runs.runPlain(stock, Map.of(), STOCK_LIMIT);
    if (first.failure() != null) {
      throw new MilestoneException("with stock, " + first.failure() + ":\n" + first.transcript());
    }
  }

  EnergySource energySource() throws IOException {
    return runs.tryMeter(stock, STOCK_LIMIT);
  }

  /** Stock's time without the sampler. */
  double plainSeconds() throws IOException {
    return Math.min(
        first.heat().seconds(), runs.runPlain(stock, Map.of(), STOCK_LIMIT).heat().seconds());
  }

  /** Stock's average run. */
  Heat survey(int count) throws IOException {
    List<Heat> heats = new ArrayList<>();
    for (int run = 0; run < count; run++) {
      heats.add(runStock().heat());
    }
    return Heat.mean(heats);
  }

  /**
   * Gives each candidate its runs, and returns stock's among them. Empty if the control drifted in
   * every try.
   *
   * @param tolerance how far stock may differ from itself, as the logarithm of a ratio
   */
  Optional<List<Run>> race(List<Candidate> candidates, int rounds, double tolerance)
      throws IOException {
    for (int tries = 0; tries < TRIES; tries++) {
      candidates.forEach(candidate -> candidate.runs.clear());
      List<Run> control = race(candidates, rounds);
      if (control.isEmpty()
          || isSteady(
              control.stream().mapToDouble(run -> run.heat().seconds()).toArray(), tolerance)) {
        return Optional.of(control);
      }
    }
    return Optional.empty();
  }

  private List<Run> race(List<Candidate> candidates, int rounds) throws IOException {
    List<Run> control = new ArrayList<>();
    List<Candidate> field = new ArrayList<>(candidates);
    for (int started = 0; ; ) {
      field.removeIf(candidate -> !wantsRun(candidate, rounds, control));
      if (field.isEmpty()) {
        break;
      }
      Collections.shuffle(field, random);
      for (Candidate candidate : field) {
        if (started++ % Math.min(field.size(), CANDIDATES_PER_STOCK_RUN) == 0) {
          control.add(runStock());
        }
        Run run = runs.run(Objects.requireNonNull(candidate.executable), limit(ENDLESS));
        candidate.failure = fault(run);
        candidate.runs.add(run);
      }
    }
    for (int left = Math.max(1, FEWEST_STOCK_RUNS - control.size());
        left > 0 && !control.isEmpty();
        left--) {
      control.add(runStock());
    }
    return control;
  }

  private boolean wantsRun(Candidate candidate, int rounds, List<Run> control) {
    if (candidate.executable == null || candidate.failure != null) {
      return false;
    }
    if (candidate.runs.isEmpty()) {
      return true;
    }
    Heat usual = control.get(0).heat();
    if (candidate.runs.get(0).heat().seconds() > HOPELESS * usual.seconds()) {
      return false;
    }
    return candidate.runs.size() < rounds
        || (candidate.runs.size() == 2 && disagree(candidate, usual));
  }

  private boolean disagree(Candidate candidate, Heat usual) {
    for (Subject subject : candidate.timed(rig)) {
      Source source = rig.module(subject.module()).source();
      double one = rig.seconds(candidate.runs.get(0).heat(), source, subject.function());
      double other = rig.seconds(candidate.runs.get(1).heat(), source, subject.function());
      double effect =
          Math.abs(Math.log(Math.min(one, other) / rig.seconds(usual, source, subject.function())));
      if (Math.abs(Math.log(one / other)) > AGREEMENT + AGREEMENT_PER_EFFECT * effect) {
        return true;
      }
    }
    return false;
  }

  /**
   * Stock against stock: alternate runs must agree, and the batch's two halves within twice as
   * much, since a slow drift falls on the candidates alike.
   */
  static boolean isSteady(double[] seconds, double tolerance) {
    return gap(seconds, index -> index % 2 == 0) <= tolerance
        && gap(seconds, index -> index < seconds.length / 2) <= 2 * tolerance;
  }

  private static double gap(double[] seconds, IntPredicate side) {
    return Math.abs(Math.log(median(seconds, side) / median(seconds, side.negate())));
  }

  private static double median(double[] seconds, IntPredicate chosen) {
    return Robust.median(
        IntStream.range(0, seconds.length)
            .filter(chosen)
            .mapToDouble(index -> seconds[index])
            .toArray());
  }

  /** The modelled joules of each function's work, by module. Empty if it cannot be counted. */
  Map<String, Map<String, Double>> countWork(Map<String, byte[]> objects) throws IOException {
    try (Scratch counts = Scratch.create()) {
      Map<String, String> environment = Map.of(BranchCounts.VARIABLE, counts.path().toString());
      if (fault(runs.runPlain(rig.link(objects), environment, limit(5 * ENDLESS))) != null) {
        return Map.of();
      }
      WorkCounts work = WorkCounts.read(counts.path());
      Map<String, Map<String, Double>> joules = new HashMap<>();
      objects
          .keySet()
          .forEach(module -> joules.put(module, EnergyModel.byFunction(work, tag(module))));
      return joules;
    }
  }

  /** The number under which a module's counts are read back. */
  int tag(String module) {
    return rig.program().sources().indexOf(rig.module(module).source());
  }

  private Run runStock() throws IOException {
    Run run = runs.run(stock, STOCK_LIMIT);
    longestWall = Math.max(longestWall, run.wallSeconds());
    String fault = fault(run);
    if (fault != null) {
      throw new MilestoneException(
          "stock is not the same in every run; make it print the same each time. When run again, "
              + fault);
    }
    return run;
  }

  private @Nullable String fault(Run run) {
    if (run.failure() != null) {
      return run.failure() + ":\n" + run.transcript();
    }
    return run.output().equals(first.output())
        ? null
        : "it printed\n%s\nwhere stock first printed\n%s"
            .formatted(run.transcript(), first.transcript());
  }

  private Duration limit(int timesStock) {
    return Duration.ofMillis(
        (long) (1000 * (1 + timesStock * Math.max(first.wallSeconds(), longestWall))));
  }
}
