package dev.milestone.lab.tune;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.run.EnergySource;
import dev.milestone.lab.run.Evaluator;
import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Subject;
import dev.milestone.lab.trials.Trial;
import dev.milestone.lab.trials.TrialStore;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tunes a user's program by building and running it; docs/tuning.md has the method. This is
 * MileStone's evaluator and PFS at the user's service.
 */
public final class Tuner {
  /**
   * Where size counts too, this share of the trials looks for fast code, and the rest trades it.
   */
  private static final double FOR_SPEED = 0.6;

  private final TuneSettings settings;
  private final Progress progress;
  private final Workshop workshop;
  private final Memos memos;
  private final Survey survey;
  private final Gauge gauge;
  private final List<String> remarks = new ArrayList<>();

  Tuner(TuneSettings settings, Progress progress, Workshop workshop, TrialStore store)
      throws IOException {
    this.settings = settings;
    this.progress = progress;
    this.workshop = workshop;
    UserBuild build = workshop.user();
    if (!build.stockLinks() && !settings.isOnlySize()) {
      throw new MilestoneException(
          "stock overflows a memory region, so there is no time or energy to compare with; tune with"
              + " --objective size and no budget but --max-size");
    }
    progress.stage("running stock");
    boolean runs = build.stockLinks() && !settings.run().runs().isEmpty();
    Evaluator evaluator = runs ? Evaluator.calibrate(settings.run(), build.stock()) : null;
    memos = new Memos(store, subject(evaluator));
    Attribution attribution = new Attribution(workshop);
    progress.stage("finding the hot code");
    survey =
        evaluator == null
            ? Survey.ofSize(build.stock())
            : memos.of(
                settings.isOnlySize() ? "timing" : "survey",
                Survey.class,
                () -> Survey.take(workshop, evaluator, attribution, settings));
    workshop.keepResident(survey.hotJobs());
    workshop.forEach(
        survey.counts().keySet(),
        (name, job) -> {
          job.inClang().setCounts(survey.counts().getOrDefault(name, Map.of()));
          return name;
        });
    gauge = new Gauge(workshop, settings, evaluator, attribution, survey, memos);
    if (evaluator != null) {
      remarks.addAll(evaluator.notes());
    } else if (build.stockLinks()) {
      gauge
          .reject(build.stock())
          .ifPresent(
              fault -> {
                throw new MilestoneException("on the stock build, " + fault);
              });
    }
    remarks.addAll(survey.remarks());
  }

  /** The finished run, which is also in the database. */
  public static Run tune(TuneSettings settings, Progress progress) throws IOException {
    Instant started = Instant.now();
    progress.stage("building stock");
    try (TrialStore store = TrialStore.open(settings.database());
        UserBuild build = settings.openBuild()) {
      return tune(settings, progress, build, store, started);
    }
  }

  /** The same for a build that is open, and stays so. */
  public static Run tune(
      TuneSettings settings, Progress progress, UserBuild build, TrialStore store, Instant started)
      throws IOException {
    // Only a plan that is for size alone may be mended by a search for size when its code changes.
    Objective objective = settings.goal().objective();
    Objective label = objective.isSize() && !settings.isOnlySize() ? Objective.SPEED : objective;
    try (Workshop workshop = new Workshop(build, label)) {
      return store.run(new Tuner(settings, progress, workshop, store).run(started));
    }
  }

  Survey survey() {
    return survey;
  }

  Gauge gauge() {
    return gauge;
  }

  private Subject subject(@Nullable Evaluator evaluator) {
    RunSettings run = settings.run();
    return new Subject(
        (workshop.usesGcc() ? settings.compiler() + "-" : "") + workshop.user().identity(),
        settings.build(),
        run.runs(),
        Objects.toString(run.check(), ""),
        Objects.toString(run.timeFrom(), ""),
        evaluator != null && settings.needs(Quantity.ENERGY) ? evaluator.energySource().name() : "",
        Objects.toString(run.energyCommand(), ""),
        Objects.toString(settings.artifact(), ""),
        Subject.cpuModel(),
        run.folder().toAbsolutePath().normalize().toString());
  }

  private long run(Instant started) throws IOException {
    Evaluator evaluator = gauge.evaluator();
    Figures stock = gauge.stock().figures();
    EnergySource source = evaluator == null ? EnergySource.MODEL : evaluator.energySource();
    if (evaluator != null
        && !source.isMeasured()
        && !gauge.modelsEnergy()
        && !survey.counts().isEmpty()) {
      stock = gauge.withModelledEnergy(ProgramPlan.STOCK, stock);
    }
    String search = settings.search().name().toLowerCase(Locale.ROOT);
    long run =
        memos
            .store()
            .begin(
                new Run.Start(
                    memos.subject(),
                    settings.goal(),
                    search,
                    settings.run().seed(),
                    started,
                    Double.isNaN(stock.joules()) ? "" : source.words(),
                    source.isMeasured(),
                    stock));
    Trials trials = new Trials(workshop, gauge, memos, settings, progress, run, started);
    if (evaluator != null) {
      evaluator.stopAt(trials.deadline());
    }
    List<Stage> stages = search(trials);

    if (trials.all().isEmpty()) {
      // Stock has not won here, and must not replace an earlier plan.
      if (Instant.now().isAfter(trials.deadline())) {
        throw new MilestoneException(
            "the time limit passed before the first trial, since building and measuring stock count too; give a longer --time-limit");
      }
      remarks.add("No plan that was tried changed the program, so none was run.");
    }

    progress.stage("confirming on fresh runs");
    Finals finals = new Finals(workshop, gauge, trials, settings, stock);
    List<Result.Point> front = settings.pareto() ? finals.front() : List.of();
    Finals.Finalist winner = finals.winner().orElseThrow(() -> nothingLinks(trials));
    List<Budget> unmet = new ArrayList<>();
    for (Budget budget : settings.goal().budgets()) {
      if (budget.excess(winner.proven(), stock) > 0) {
        unmet.add(budget);
      }
    }
    List<Result.FunctionGain> gains =
        new Gains(workshop, trials.stock(), winner.trial(), stages).list();
    progress.stage("building the winner");
    Result.Point point = finals.crown(winner, unmet.isEmpty());
    remarks.addAll(finals.remarks());
    remarks.addAll(workshop.user().remarks());
    if (workshop.usesGcc() && settings.isOnlySize()) {
      // For speed, the survey has named those that are hot.
      remarks.addAll(workshop.closures());
    }
    if (!workshop.user().stockLinks()) {
      remarks.add("Stock overflows a memory region, and the tuned build fits.");
      if (!settings.run().runs().isEmpty() && settings.run().check() == null) {
        remarks.add(
            "Stock has no output to compare with, so only the exit status of --run was checked; a --check would test more.");
      }
    }
    memos
        .store()
        .finish(
            run,
            new Result(
                point,
                winner.control(),
                unmet,
                gains,
                front,
                remarks.stream().distinct().toList()));
    return run;
  }

  private List<Stage> search(Trials trials) throws IOException {
    long seed = settings.run().seed();
    Shrinking shrinking = new Shrinking(workshop, memos, trials, progress);
    if (settings.isOnlySize()) {
      shrinking.run(settings.trials(), seed);
      return List.of();
    }
    boolean trades = settings.trades();
    Predictions predictions = Predictions.NONE;
    if (settings.search() == TuneSettings.Search.GUIDED && !workshop.usesGcc()) {
      progress.stage("asking the models");
      predictions = Predictions.of(workshop, survey, memos, settings, trials.deadline());
    }
    Shapes shapes = new Shapes(workshop, memos);
    Repertoire repertoire =
        workshop.usesGcc()
            ? new GccRepertoire(workshop, settings)
            : new ClangRepertoire(workshop, survey, settings, predictions);
    List<Stage> stages = List.of();
    if (settings.search() == TuneSettings.Search.RANDOM) {
      new RandomSearch(trials, survey, repertoire, shapes).run(trades ? FOR_SPEED : 1, seed);
    } else {
      stages =
          new SpeedSearch(trials, survey, repertoire, shapes, seed)
              .run(predictions.openings(), trades ? FOR_SPEED : 1);
    }
    if (trades) {
      Stage last = stages.isEmpty() ? null : stages.get(stages.size() - 1);
      // Where size does not count, cold code has nothing to give.
      ProgramPlan small =
          shrinking.byPolicy(settings.needs(Quantity.SIZE) ? workshop.names() : survey.hotJobs());
      new TradeOffs(trials, settings.goal(), small, predictions.blends(), survey, last, shapes)
          .run(seed);
    }
    return stages;
  }

  private MilestoneException nothingLinks(Trials trials) {
    Trial nearest =
        trials.all().stream()
            .filter(trial -> trial.figures().bytes() > 0)
            .min(Comparator.comparingDouble(trial -> trial.figures().bytes()))
            .orElse(trials.stock());
    String others =
        trials.all().stream()
            .filter(trial -> !(trial.figures().bytes() > 0))
            .map(trial -> "\nA candidate was rejected: " + trial.rejection())
            .collect(Collectors.joining());
    return new MilestoneException(
        "no plan fits the memory regions: stock takes %s, and the nearest plan %s; -Oz in the build's flags, or more --trials, may save more%s"
            .formatted(
                Quantity.SIZE.format(trials.stock().figures().bytes()),
                Quantity.SIZE.format(nearest.figures().bytes()),
                others));
  }
}
