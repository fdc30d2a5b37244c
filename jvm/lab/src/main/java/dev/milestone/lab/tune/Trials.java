package dev.milestone.lab.tune;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.run.Binary;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Trial;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the trials of one run: builds and measures each plan unless the database knows it,
 * keeps the best so far, and says when the trials or the time are spent.
 */
final class Trials {
  /** A plan whose binary an earlier trial had is no trial. So many in a row end the search. */
  private static final int MOST_REPEATS = 200;

  private final Workshop workshop;
  private final Gauge gauge;
  private final Memos memos;
  private final TuneSettings settings;
  private final Progress progress;
  private final long run;
  private final Instant started;
  private final Instant deadline;
  private final List<Trial> steps = new ArrayList<>();
  private final Map<String, Trial> byBinary = new HashMap<>();
  private final Map<List<String>, Trial> byObjects = new HashMap<>();
  private final Map<String, String> unreliable = new HashMap<>();

  /** Each was the best in its turn, and the first is the best now. Stock is at the bottom. */
  private final Deque<Trial> bests = new ArrayDeque<>();

  /** The binary of the best, if it is at hand. */
  private @Nullable Binary held;

  private int repeats;

  Trials(
      Workshop workshop,
      Gauge gauge,
      Memos memos,
      TuneSettings settings,
      Progress progress,
      long run,
      Instant started) {
    this.workshop = workshop;
    this.gauge = gauge;
    this.memos = memos;
    this.settings = settings;
    this.progress = progress;
    this.run = run;
    this.started = started;
    deadline = settings.timeLimit() == null ? Instant.MAX : started.plus(settings.timeLimit());
    bests.push(gauge.stock());
    byBinary.put(gauge.stock().binary(), gauge.stock());
    byObjects.put(List.of(), gauge.stock());
  }

  Trial stock() {
    return gauge.stock();
  }

  Trial best() {
    return bests.getFirst();
  }

  /** Stock if it links, and every trial that passed, in order. */
  List<Trial> passed() {
    return Stream.concat(
            Stream.of(stock()).filter(stock -> workshop.user().stockLinks()), steps.stream())
        .filter(trial -> trial.rejection() == null && !unreliable.containsKey(trial.binary()))
        .toList();
  }

  List<Trial> all() {
    return List.copyOf(steps);
  }

  Instant deadline() {
    return deadline;
  }

  /** How much of the trials or of the time is spent, whichever is more, from 0 to 1. */
  double spent() {
    Duration limit = settings.timeLimit();
    double time =
        limit == null
            ? 0
            : (double) Duration.between(started, Instant.now()).toMillis()
                / (double) Math.max(1, limit.toMillis());
    return repeats >= MOST_REPEATS
        ? 1
        : Math.min(1, Math.max(time, (double) steps.size() / settings.trials()));
  }

  boolean isOver() {
    return spent() >= 1;
  }

  int left() {
    return settings.trials() - steps.size();
  }

  /**
   * Tries a plan.
   *
   * @param margin how much slower than the best it may be and still deserve a close look
   */
  Trial attempt(ProgramPlan plan, String note, double margin) throws IOException {
    Optional<Trial> stored =
        plan.modules().isEmpty() ? Optional.of(stock()) : memos.store().find(memos.subject(), plan);
    Trial trial = stored.isPresent() ? stored.get() : measure(plan, margin);
    if (!trial.binary().isEmpty() && byBinary.putIfAbsent(trial.binary(), trial) != null) {
      repeats++;
      if (stored.isEmpty()) {
        memos.store().record(memos.subject(), trial);
      }
      return trial;
    }
    repeats = 0;
    steps.add(trial);
    if (beatsBest(trial)) {
      bests.push(trial);
    }
    double seconds = (double) Duration.between(started, Instant.now()).toMillis() / 1000;
    memos
        .store()
        .step(run, new Run.Step(trial, seconds, stored.isPresent(), note, steps.indexOf(best())));
    progress.show(spent(), steps.size(), best().figures(), stock().figures());
    return trial;
  }

  private Trial measure(ProgramPlan plan, double margin) throws IOException {
    Map<String, Compiled> objects = workshop.compile(plan);
    List<String> key =
        objects.entrySet().stream().map(each -> each.getKey() + each.getValue().digest()).toList();
    Trial trial = byObjects.get(key);
    if (trial == null) {
      trial = measure(plan, objects, margin);
      byObjects.put(key, trial);
    }
    return trial.withPlan(plan);
  }

  private Trial measure(ProgramPlan plan, Map<String, Compiled> objects, double margin)
      throws IOException {
    Built built = workshop.build(objects);
    if (built instanceof Built.Failed failed) {
      return Trial.rejected(plan, "", "the build failed: " + failed.output());
    }
    if (built instanceof Built.TooLarge large) {
      Figures size = Figures.ofSize((double) large.bytes());
      return new Trial(
          plan,
          "",
          "it overflows a memory region: " + large.bytes() + " bytes",
          size,
          null,
          null,
          Map.of());
    }
    Binary binary = ((Built.Ready) built).binary();
    Trial trial = byBinary.get(binary.digest());
    if (trial == null) {
      trial = memos.store().findByBinary(memos.subject(), binary.digest()).orElse(null);
    }
    if (trial == null) {
      Optional<String> reason = gauge.reject(binary);
      trial =
          reason.isPresent()
              ? Trial.rejected(plan, binary.digest(), reason.get())
              : race(plan, binary, margin);
    }
    if (beatsBest(trial)) {
      hold(binary);
    } else {
      workshop.user().release(binary);
    }
    return trial;
  }

  private Trial race(ProgramPlan plan, Binary binary, double margin) throws IOException {
    while (true) {
      try {
        Gauge.Contender rival = new Gauge.Contender(bestBinary(), best());
        Trial trial = gauge.measure(plan, binary, rival, margin);
        if (!beatsBest(trial) || !isClose(trial)) {
          return trial;
        }
        // The race that makes a winner flatters it, and all later figures would rest on that one.
        // The second must be won too, so it still flatters a little.
        trial = gauge.measure(plan, binary, rival, margin);
        return beatsBest(trial) && bests.size() > 1
            ? gauge.anchored(trial, binary, workshop.user().stock())
            : trial;
      } catch (Gauge.RivalFailed failure) {
        unreliable.put(bests.pop().binary(), String.valueOf(failure.getMessage()));
      }
    }
  }

  private boolean isClose(Trial trial) {
    Estimate time = trial.time();
    double lead = Math.abs(Math.log(best().figures().seconds() / trial.figures().seconds()));
    return time != null
        && !settings.isOnlySize()
        && lead < 3 * Math.log(time.high() / time.ratio());
  }

  /** After a resume it has to be built. */
  private Binary bestBinary() throws IOException, Gauge.RivalFailed {
    if (bests.size() == 1) {
      return workshop.user().stock();
    }
    if (held == null || !held.digest().equals(best().binary())) {
      if (!(workshop.build(workshop.compile(best().plan())) instanceof Built.Ready ready)) {
        throw new Gauge.RivalFailed("it no longer builds");
      }
      hold(ready.binary());
    }
    return requireNonNull(held);
  }

  private void hold(Binary binary) throws IOException {
    if (held != null) {
      workshop.user().release(held);
    }
    held = binary;
  }

  private boolean beatsBest(Trial trial) {
    if (trial.rejection() != null || trial.binary().equals(best().binary())) {
      return false;
    }
    if (bests.size() == 1 && !workshop.user().stockLinks()) {
      return true;
    }
    Goal goal = settings.goal();
    Figures stock = stock().figures();
    int nearer =
        Double.compare(goal.excess(cautious(trial), stock), goal.excess(cautious(best()), stock));
    return nearer != 0
        ? nearer < 0
        : goal.objective().cost(cautious(trial), stock)
            < goal.objective().cost(best().figures(), stock);
  }

  /** The figures about one standard error to the worse. */
  static Figures cautious(Trial trial) {
    Figures figures = trial.figures();
    return new Figures(
        figures.seconds() * doubt(trial.time()),
        figures.bytes(),
        figures.joules() * doubt(trial.energy()));
  }

  /** The factor of about one standard error. */
  static double doubt(@Nullable Estimate estimate) {
    return estimate == null ? 1 : Math.sqrt(estimate.high() / estimate.ratio());
  }
}
