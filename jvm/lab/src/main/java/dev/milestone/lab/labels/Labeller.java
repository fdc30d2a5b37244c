package dev.milestone.lab.labels;

import static java.util.Comparator.comparingLong;

import dev.milestone.core.MilestoneException;
import dev.milestone.inference.ModelFiles;
import dev.milestone.inference.Models;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.labels.LabelStore.StoredUnit;
import dev.milestone.lab.system.Bars;
import dev.milestone.lab.system.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.LongAdder;
import me.tongfei.progressbar.ProgressBar;

/**
 * Hands a runner the tasks whose results the store lacks, and stores each result as it comes. So a
 * campaign that was killed resumes where it stopped. Only this class writes labels.
 */
public final class Labeller {
  private final LabelStore store;
  private final TaskRunner runner;
  private final LongAdder measured = new LongAdder();

  public Labeller(LabelStore store, TaskRunner runner) {
    this.store = store;
    this.runner = runner;
  }

  /** How many results this labeller has added. */
  public long measured() {
    return measured.sum();
  }

  /** Also stores the IR and graph of any unit that lacks them, even if there are no plans. */
  public void label(String step, List<Unit> units, Collection<UniformPlan> plans) {
    forEach(step, units, unit -> label(unit, plans));
  }

  /** Runs the search of effort=max on those units that it has not met, which must be stored. */
  void search(String step, List<Unit> units, Models models, int evaluations) {
    forEach(
        step,
        units,
        unit -> {
          StoredUnit stored = store.find(unit).orElseThrow();
          if (store.finds(stored).isEmpty()) {
            run(unit, stored.sourceDigest(), new LabelTask.Search(models, evaluations));
          }
        });
  }

  private void forEach(String step, List<Unit> units, Parallel.Job<Unit> job) {
    Set<String> abandoned = new ConcurrentSkipListSet<>();
    try (ProgressBar progress = Bars.of(step, units.size()).build()) {
      // The largest go first, so that no thread is left to finish alone.
      List<Unit> ordered = new ArrayList<>(units);
      ordered.sort(comparingLong(unit -> -unit.source().toFile().length()));
      Parallel.forEach(
          runner.width(),
          ordered,
          unit -> {
            try {
              job.run(unit);
            } catch (TaskRunner.Abandoned failure) {
              System.err.println("milestone: error: " + unit.id() + ": " + failure.getMessage());
              abandoned.add(unit.id());
            }
            progress.step();
          });
    }
    // Later steps choose by these results, and would choose otherwise without some of them.
    if (!abandoned.isEmpty()) {
      throw new MilestoneException(
          ("%d of the %d units of the step \"%s\" failed, such as %s, and the others are stored;"
                  + " mend them or exclude them in the manifest, and run the command again")
              .formatted(abandoned.size(), units.size(), step, abandoned.iterator().next()));
    }
  }

  private void label(Unit unit, Collection<UniformPlan> plans) throws IOException {
    String sourceDigest = Long.toHexString(ModelFiles.crc32(Files.readAllBytes(unit.source())));
    // A task leaves plans over if it meets a fault, or if a changed stock drops the old results.
    while (true) {
      Optional<StoredUnit> stored =
          store.find(unit).filter(found -> found.sourceDigest().equals(sourceDigest));
      List<UniformPlan> missing = new ArrayList<>(plans);
      stored.ifPresent(found -> missing.removeAll(store.results(found).keySet()));
      if (missing.isEmpty()
          && stored.filter(found -> found.hasCode() && found.split() == unit.split()).isPresent()) {
        return;
      }
      run(unit, sourceDigest, new LabelTask.Measure(missing));
    }
  }

  private void run(Unit unit, String sourceDigest, LabelTask task) throws IOException {
    runner.run(
        unit,
        task,
        observation -> {
          if (observation instanceof Observation.Stock stock) {
            store.put(unit, sourceDigest, stock);
          } else if (observation instanceof Observation.Label label) {
            store.put(store.find(unit).orElseThrow(), label);
            measured.increment();
          } else if (observation instanceof Observation.Found found) {
            if (found.fault() != null) {
              System.err.println(
                  "milestone: warning: " + unit.id() + ": a candidate " + found.fault());
            }
            store.put(store.find(unit).orElseThrow(), found.finds());
          }
        });
  }
}
