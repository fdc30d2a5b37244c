package dev.milestone.lab.tune;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.pareto.Front;
import dev.milestone.lab.run.Confirmation;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.run.Evaluator;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Measures the best trials afresh, writes their plans, and leaves the confirmed winner built. */
final class Finals {
  /** How many may fail their confirmation before stock wins. */
  private static final int FINALISTS = 3;

  /** Figures that differ by less are one point of the front. */
  private static final Figures TOLERANCE = new Figures(0.02, 0.002, 0.02);

  private final Workshop workshop;
  private final Gauge gauge;
  private final Trials trials;
  private final TuneSettings settings;
  private final Figures stock;
  private final List<String> remarks = new ArrayList<>();
  private final Map<String, Optional<Finalist>> confirmed = new LinkedHashMap<>();

  /**
   * A trial after fresh runs.
   *
   * @param proven its figures, with stock's in place of a gain that could be chance
   */
  record Finalist(Trial trial, Result.Point point, Figures proven, @Nullable Estimate control) {
    Result.Point at(Path file) {
      return new Result.Point(
          point.plan(),
          file.toAbsolutePath().normalize().toString(),
          point.figures(),
          point.time(),
          point.energy());
    }
  }

  Finals(Workshop workshop, Gauge gauge, Trials trials, TuneSettings settings, Figures stock) {
    this.workshop = workshop;
    this.gauge = gauge;
    this.trials = trials;
    this.settings = settings;
    this.stock = stock;
  }

  List<String> remarks() {
    return remarks;
  }

  /** The points that hold up on fresh runs, each with a plan file beside the winner's. */
  List<Result.Point> front() throws IOException {
    List<Finalist> finalists = new ArrayList<>();
    for (Trial trial :
        Front.of(trials.passed(), Trial::figures, TOLERANCE, TuneSettings.FRONT_POINTS)) {
      confirm(trial)
          .filter(finalist -> settings.goal().excess(finalist.point().figures(), stock) == 0)
          .ifPresent(finalists::add);
    }
    List<Result.Point> points = new ArrayList<>();
    for (Finalist finalist :
        Front.of(
            finalists, each -> each.point().figures(), Front.EXACT, TuneSettings.FRONT_POINTS)) {
      Path file = TuneSettings.beside(settings.out(), String.valueOf(points.size() + 1));
      workshop.write(finalist.trial().plan(), file);
      points.add(finalist.at(file));
    }
    return points;
  }

  /** The best that holds up on fresh runs, which may be stock. Empty if nothing links. */
  Optional<Finalist> winner() throws IOException {
    Goal goal = settings.goal();
    if (workshop.user().stockLinks()) {
      confirm(trials.stock());
    }
    Figures scale = trials.stock().figures();
    List<Trial> ranked = new ArrayList<>(trials.passed());
    ranked.sort((one, other) -> goal.compare(Trials.cautious(one), Trials.cautious(other), scale));
    if (ranked.remove(trials.best())) {
      ranked.add(0, trials.best());
    }
    for (Trial trial :
        ranked.stream()
            .takeWhile(trial -> !trial.plan().modules().isEmpty())
            .limit(FINALISTS)
            .toList()) {
      // Asking again about lesser trials would only give chance more throws.
      if (confirm(trial).filter(each -> goal.excess(each.proven(), stock) == 0).isPresent()) {
        break;
      }
    }
    return confirmed.values().stream()
        .flatMap(Optional::stream)
        .min(
            ((Comparator<Finalist>)
                    (one, other) -> goal.compare(one.proven(), other.proven(), stock))
                .thenComparing(finalist -> !finalist.point().isStock()));
  }

  /** Writes the winner's plan. If it keeps the budgets, it is left built. */
  Result.Point crown(Finalist winner, boolean keepsBudgets) throws IOException {
    Path file = keepsBudgets ? settings.out() : TuneSettings.beside(settings.out(), "nearest");
    workshop.write(winner.trial().plan(), file);
    if (keepsBudgets) {
      Built built = workshop.user().install(file);
      if (!(built instanceof Built.Ready ready)) {
        throw new MilestoneException(
            "the build fails under the plan "
                + file
                + ":\n"
                + (built instanceof Built.Failed failed
                    ? failed.output()
                    : ((Built.TooLarge) built).output()));
      }
      // A time stamp or split debug information can make it differ from the build that was checked.
      Optional<String> fault =
          ready.binary().digest().equals(winner.trial().binary())
              ? Optional.empty()
              : gauge.reject(ready.binary());
      if (fault.isPresent()) {
        throw new MilestoneException("under the plan " + file + ", " + fault.get());
      }
      workshop.user().keep();
    }
    return winner.at(file);
  }

  private Optional<Finalist> confirm(Trial trial) throws IOException {
    if (!confirmed.containsKey(trial.binary())) {
      confirmed.put(trial.binary(), measure(trial));
    }
    return confirmed.getOrDefault(trial.binary(), Optional.empty());
  }

  private Optional<Finalist> measure(Trial trial) throws IOException {
    if (trial.plan().modules().isEmpty()) {
      return Optional.of(
          new Finalist(
              trial,
              new Result.Point(trial.plan(), "", stock, trial.time(), trial.energy()),
              stock,
              null));
    }
    if (!(workshop.build(workshop.compile(trial.plan())) instanceof Built.Ready ready)) {
      remarks.add("A finalist no longer builds, and was dropped.");
      return Optional.empty();
    }
    try {
      Evaluator evaluator = gauge.evaluator();
      Confirmation fresh =
          evaluator == null ? null : evaluator.confirm(ready.binary(), workshop.user().stock());
      Optional<String> fault = fresh == null ? gauge.reject(ready.binary()) : fresh.rejection();
      if (fault.isPresent()) {
        remarks.add("A finalist failed on fresh runs, and was dropped: " + fault.get());
        return Optional.empty();
      }
      Figures size = Figures.ofSize((double) ready.binary().bytes());
      return Optional.of(
          fresh == null
              ? new Finalist(
                  trial, new Result.Point(trial.plan(), "", size, null, null), size, null)
              : timed(trial, size.bytes(), fresh));
    } finally {
      workshop.user().release(ready.binary());
    }
  }

  private Finalist timed(Trial trial, double bytes, Confirmation fresh) throws IOException {
    if (!fresh.timing().isSteady() && !fresh.isFaster()) {
      remarks.add(
          "The machine was too noisy for stock to match itself, so no gain in time could be confirmed.");
    }
    boolean models = fresh.energy().isEmpty() && !Double.isNaN(stock.joules());
    return timed(trial, bytes, fresh, stock, models ? gauge.workJoules(trial.plan()) : Double.NaN);
  }

  /** The joules of counted work matter only where energy is modelled. */
  static Finalist timed(Trial trial, double bytes, Confirmation fresh, Figures stock, double work) {
    Estimate energy = fresh.energy().orElse(null);
    Figures figures =
        new Figures(
            stock.seconds() * fresh.time().ratio(),
            bytes,
            energy == null ? Double.NaN : stock.joules() * energy.ratio());
    boolean savesEnergy = fresh.savesEnergy();
    if (energy == null && !Double.isNaN(stock.joules())) {
      figures = Gauge.withWork(figures, work);
      energy = Double.isNaN(figures.joules()) ? null : Gauge.modelled(figures, stock, fresh.time());
      savesEnergy = energy != null && energy.high() < 0.99;
    }
    Figures proven =
        new Figures(
            fresh.isFaster() ? figures.seconds() : Math.max(figures.seconds(), stock.seconds()),
            bytes,
            savesEnergy ? figures.joules() : Math.max(figures.joules(), stock.joules()));
    return new Finalist(
        trial,
        new Result.Point(trial.plan(), "", figures, fresh.time(), energy),
        proven,
        fresh.control());
  }
}
