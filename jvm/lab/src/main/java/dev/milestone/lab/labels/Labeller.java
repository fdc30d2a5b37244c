package dev.milestone.lab.labels;

import static java.util.Comparator.comparingLong;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.Policy;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.compile.Parallel;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.labels.LabelStore.Find;
import dev.milestone.lab.labels.LabelStore.StoredUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.zip.CRC32;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;

/**
 * Measures plans on units, inside real compiles, and stores each result as it comes. What the store
 * already holds is not measured again, so a campaign that was killed resumes where it stopped.
 */
public final class Labeller {
  private final LabelStore store;
  private final int threads;
  private final LongAdder measured = new LongAdder();

  public Labeller(LabelStore store, int threads) {
    this.store = store;
    this.threads = threads;
  }

  /** How many results this labeller has added. */
  public long measured() {
    return measured.sum();
  }

  /** Also stores the IR and graph of any unit that lacks them, even if there are no plans. */
  public void label(String task, List<Unit> units, Collection<UniformPlan> plans) {
    forEach(task, units, unit -> label(unit, plans));
  }

  /** Runs the search of effort=max on those units that it has not met, which must be stored. */
  void search(String task, List<Unit> units, Policy policy, int evaluations) {
    Options options = Options.parse("effort=max;scope=function;iterations=" + evaluations);
    forEach(
        task,
        units,
        unit -> {
          StoredUnit stored = store.find(unit).orElseThrow();
          if (store.finds(stored).isEmpty()) {
            store.put(stored, search(unit, policy, options));
          }
        });
  }

  private static List<Find> search(Unit unit, Policy policy, Options options) throws IOException {
    try (Compilation clang = start(unit)) {
      SizeScorer scorer = new SizeScorer(clang, options);
      try {
        return Finds.in(policy.search(scorer, options), scorer.baseline());
      } catch (CandidateFault fault) {
        // The search would meet it again on every resume, so the unit counts as finding nothing.
        System.err.println(
            "milestone: warning: " + unit.id() + ": a candidate " + fault.getMessage());
        return Finds.in(scorer.start(), scorer.baseline());
      }
    } catch (Unmeasurable | CandidateFault failure) {
      throw cannotCompile(unit, failure);
    }
  }

  private static MilestoneException cannotCompile(Unit unit, Exception failure) {
    return new MilestoneException(
        "stock cannot compile " + unit.id() + ": " + failure.getMessage(), failure);
  }

  private void forEach(String task, List<Unit> units, Parallel.Job<Unit> job) {
    try (ProgressBar progress =
        new ProgressBarBuilder().setTaskName(task).setInitialMax(units.size()).build()) {
      // The largest go first, so that no thread is left to finish alone.
      List<Unit> ordered = new ArrayList<>(units);
      ordered.sort(comparingLong(unit -> -unit.source().toFile().length()));
      Parallel.forEach(
          threads,
          ordered,
          unit -> {
            job.run(unit);
            progress.step();
          });
    }
  }

  private static Compilation start(Unit unit) throws IOException {
    List<String> command = new ArrayList<>(unit.command());
    command.addAll(List.of("-Oz", "-o", "/dev/null"));
    return Compilation.start(command);
  }

  private void label(Unit unit, Collection<UniformPlan> plans) throws IOException {
    CRC32 digest = new CRC32();
    digest.update(Files.readAllBytes(unit.source()));
    String sourceDigest = Long.toHexString(digest.getValue());
    // A fault spoils the process, so the remaining plans get a new one.
    while (!isLabelled(unit, sourceDigest, plans)) {
      try (Compilation clang = start(unit)) {
        SizeScorer scorer = new SizeScorer(clang, Options.parse(""));
        long bytes = scorer.stock().bytes();
        measure(
            scorer,
            store.put(unit, sourceDigest, bytes, scorer.baseline(), clang.bitcode()),
            plans);
      } catch (Unmeasurable | CandidateFault failure) {
        throw cannotCompile(unit, failure);
      }
    }
  }

  private boolean isLabelled(Unit unit, String sourceDigest, Collection<UniformPlan> plans) {
    Optional<StoredUnit> stored = store.find(unit);
    return stored.isPresent()
        && stored.get().hasCode()
        && stored.get().sourceDigest().equals(sourceDigest)
        && stored.get().split() == unit.split()
        && missing(stored.get(), plans).isEmpty();
  }

  private List<UniformPlan> missing(StoredUnit unit, Collection<UniformPlan> plans) {
    List<UniformPlan> missing = new ArrayList<>(plans);
    missing.removeAll(store.results(unit).keySet());
    return missing;
  }

  private void measure(SizeScorer scorer, StoredUnit unit, Collection<UniformPlan> plans) {
    for (UniformPlan uniform : missing(unit, plans)) {
      Plan plan = uniform.forUnit(scorer);
      measured.increment();
      try {
        store.put(unit, uniform, scorer.score(plan));
      } catch (CandidateFault fault) {
        int[] rejected = new int[unit.functionBytes().length];
        Arrays.fill(rejected, Scoreboard.REJECTED);
        store.put(
            unit, uniform, new Score(plan, Long.MAX_VALUE, "it " + fault.getMessage(), rejected));
        return;
      }
    }
  }
}
