package dev.milestone.lab.tune;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.run.Binary;
import dev.milestone.lab.run.Check;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.run.Evaluator;
import dev.milestone.lab.run.Heat;
import dev.milestone.lab.run.Race;
import dev.milestone.lab.trials.FunctionTime;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/** Checks and measures builds, each against a rival whose figures are known. */
final class Gauge {
  /** The margin of a trial that only matters if it wins. */
  static final double WINNER_ONLY = 0.05;

  /** The margin of a trial whose every part is to be timed, however the others fare. */
  static final double EVERY_PART = 0.5;

  /** Such a trial is sampled in a few more runs, where those cost little beside its compiles. */
  private static final int MORE_RUNS = 3;

  private static final double MORE_SECONDS = 0.5;

  private final Check check;
  private final @Nullable Evaluator evaluator;
  private final Attribution attribution;
  private final Counters counters;
  private final Memos memos;
  private final boolean modelsEnergy;
  private final Trial stock;

  /** A build with its figures. */
  record Contender(Binary binary, Trial trial) {}

  /** The rival passed before and has failed now, so it is unreliable. */
  static final class RivalFailed extends Exception {
    private static final long serialVersionUID = 1;

    RivalFailed(String reason) {
      super(reason);
    }
  }

  /** Without an evaluator builds are only checked, and their size is all that is known. */
  Gauge(
      Workshop workshop,
      TuneSettings settings,
      @Nullable Evaluator evaluator,
      Attribution attribution,
      Survey survey,
      Memos memos)
      throws IOException {
    check = Check.ofEveryCommand(settings.run());
    this.evaluator = evaluator;
    this.attribution = attribution;
    this.memos = memos;
    counters =
        new Counters(
            workshop, settings.run(), survey.hotJobs(), survey.stock().figures().seconds());
    modelsEnergy =
        evaluator != null
            && settings.needs(Quantity.ENERGY)
            && !evaluator.energySource().isMeasured();
    Trial plain = survey.stock();
    Figures figures =
        modelsEnergy ? withModelledEnergy(ProgramPlan.STOCK, plain.figures()) : plain.figures();
    if (settings.goal().needs(Quantity.ENERGY) && Double.isNaN(figures.joules())) {
      if (workshop.usesGcc()) {
        throw new MilestoneException(
            "under GCC energy must be measured, since the model needs the plugin's counters, and RAPL is not readable; give --energy-command");
      }
      throw new MilestoneException(
          "the energy of this program cannot be told: RAPL is not readable, and the model needs a"
              + " Linux program that runs the code that the build compiles, and that still builds"
              + " and exits with 0 when counters are added; give --energy-command");
    }
    stock =
        new Trial(
            plain.plan(),
            plain.binary(),
            null,
            figures,
            plain.time(),
            Double.isNaN(figures.joules()) ? null : Estimate.exact(1),
            plain.functions());
  }

  Trial stock() {
    return stock;
  }

  @Nullable Evaluator evaluator() {
    return evaluator;
  }

  boolean modelsEnergy() {
    return modelsEnergy;
  }

  /** The first time for a plan, this builds it with counters. */
  Figures withModelledEnergy(ProgramPlan plan, Figures figures) throws IOException {
    return withWork(figures, workJoules(plan));
  }

  double workJoules(ProgramPlan plan) throws IOException {
    return memos.of(
        "work " + Digest.of(plan.toString()), Double.class, () -> counters.workJoules(plan));
  }

  /** With the energy that the model gives for this time and these joules of counted work. */
  static Figures withWork(Figures figures, double work) {
    return new Figures(
        figures.seconds(), figures.bytes(), work + EnergyModel.STATIC_WATTS * figures.seconds());
  }

  /** Why a build that was just made must not be used. */
  Optional<String> reject(Binary binary) throws IOException {
    return evaluator == null ? check.reject(binary) : evaluator.reject(binary);
  }

  /**
   * Measures a build that passed {@link #reject}.
   *
   * @param margin how much slower than the rival it may be and still deserve a close look
   */
  Trial measure(ProgramPlan plan, Binary binary, Contender rival, double margin)
      throws IOException, RivalFailed {
    Figures base = rival.trial().figures();
    if (evaluator == null) {
      Figures size = Figures.ofSize((double) binary.bytes());
      return new Trial(plan, binary.digest(), null, size, null, null, Map.of());
    }
    Race race = evaluator.race(binary, rival.binary(), margin);
    if (race instanceof Race.Rejected rejected) {
      if (rejected.isRival()) {
        throw new RivalFailed(rejected.reason());
      }
      return Trial.rejected(plan, binary.digest(), rejected.reason());
    }
    Race.Timed timed = (Race.Timed) race;
    Figures figures =
        new Figures(
            base.seconds() * timed.time().ratio(),
            (double) binary.bytes(),
            base.joules() * timed.energy().map(Estimate::ratio).orElse(Double.NaN));
    Estimate time = scaled(timed.time(), base.seconds() / stock.figures().seconds());
    Estimate energy =
        timed
            .energy()
            .map(ratio -> scaled(ratio, base.joules() / stock.figures().joules()))
            .orElse(null);
    if (modelsEnergy && !Double.isNaN(stock.figures().joules())) {
      figures = withModelledEnergy(plan, figures);
      if (Double.isNaN(figures.joules())) {
        return Trial.rejected(plan, binary.digest(), "its work could not be counted");
      }
      energy = modelled(figures, stock.figures(), time);
    }
    return new Trial(
        plan,
        binary.digest(),
        null,
        figures,
        time,
        energy,
        functions(timed, binary, rival.trial(), margin));
  }

  /**
   * Pools a trial's figures with those of a race against stock. Figures that rest on a chain of
   * winners inherit the luck of each, and this halves what they have inherited.
   */
  Trial anchored(Trial trial, Binary binary, Binary stockBinary) throws IOException {
    Race race = requireNonNull(evaluator).raceInFull(binary, stockBinary);
    if (race instanceof Race.Rejected rejected) {
      return Trial.rejected(trial.plan(), trial.binary(), rejected.reason());
    }
    Race.Timed timed = (Race.Timed) race;
    Estimate time = requireNonNull(trial.time()).pooledWith(timed.time());
    Estimate energy = trial.energy();
    if (energy != null && timed.energy().isPresent()) {
      energy = energy.pooledWith(timed.energy().get());
    }
    Figures base = stock.figures();
    Figures figures =
        new Figures(
            base.seconds() * time.ratio(),
            trial.figures().bytes(),
            energy == null ? Double.NaN : base.joules() * energy.ratio());
    if (modelsEnergy && energy != null) {
      figures = withModelledEnergy(trial.plan(), figures);
      energy = modelled(figures, base, time);
    }
    double factor = figures.seconds() / trial.figures().seconds();
    Map<String, FunctionTime> functions = new HashMap<>(trial.functions());
    functions.replaceAll(
        (key, each) ->
            new FunctionTime(each.job(), each.symbol(), factor * each.seconds(), each.samples()));
    return new Trial(trial.plan(), trial.binary(), null, figures, time, energy, functions);
  }

  /** The ratio of modelled energies, with the interval that the time's gives it. */
  static Estimate modelled(Figures figures, Figures stock, Estimate time) {
    double ratio = figures.joules() / stock.joules();
    double slope = EnergyModel.STATIC_WATTS * stock.seconds() / stock.joules();
    return new Estimate(
        ratio,
        ratio + slope * (time.low() - time.ratio()),
        ratio + slope * (time.high() - time.ratio()),
        time.runs());
  }

  private static Estimate scaled(Estimate estimate, double factor) {
    return new Estimate(
        estimate.ratio() * factor,
        estimate.low() * factor,
        estimate.high() * factor,
        estimate.runs());
  }

  /** The functions' times on stock's scale, whatever the machine's speed was during the race. */
  private Map<String, FunctionTime> functions(
      Race.Timed race, Binary binary, Trial rival, double margin) throws IOException {
    int runs = Math.min(race.candidateHeat().size(), race.rivalHeat().size());
    if (runs == 0 || rival.functions().isEmpty()) {
      return Map.of();
    }
    double[] ratios =
        IntStream.range(0, runs)
            .mapToDouble(
                run ->
                    race.candidateHeat().get(run).seconds() / race.rivalHeat().get(run).seconds())
            .toArray();
    double seconds = rival.functions().values().stream().mapToDouble(FunctionTime::seconds).sum();
    List<Heat> heats = new ArrayList<>(race.candidateHeat());
    int more =
        margin < EVERY_PART
            ? 0
            : (int) Math.min(MORE_RUNS, MORE_SECONDS / rival.figures().seconds());
    for (int run = 0; run < more; run++) {
      requireNonNull(evaluator).sample(binary, 1).ifPresent(heats::add);
    }
    return attribution.times(Heat.mean(heats), seconds * new Median().evaluate(ratios));
  }
}
