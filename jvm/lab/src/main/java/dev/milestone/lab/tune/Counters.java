package dev.milestone.lab.tune;

import dev.milestone.core.plan.CountingActions;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.counts.BranchCounts;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.counts.WorkCounts;
import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.run.Shell;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.trials.ProgramPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * Builds and runs the program with counters in its hot jobs: for a profile, and for modelled
 * energy.
 */
final class Counters {
  /** Counting slows a program down a few times. */
  private static final int TIMES_STOCK = 100;

  private final Workshop workshop;
  private final RunSettings settings;
  private final List<String> jobs;
  private final Duration limit;

  /** Reads what a run left in a folder. */
  private interface Reader<T> {
    T read(Path folder) throws IOException;
  }

  Counters(Workshop workshop, RunSettings settings, List<String> jobs, double stockSeconds) {
    this.workshop = workshop;
    this.settings = settings;
    this.jobs = jobs;
    limit = Duration.ofSeconds(60 + (long) (TIMES_STOCK * stockSeconds));
  }

  /** By job. Empty if the program cannot count, as on bare metal or under GCC. */
  Map<String, BranchCounts> branches() throws IOException {
    Map<String, BranchCounts> counts = new TreeMap<>();
    run(ProgramPlan.STOCK, CountingActions::countBranches, BranchCounts::read)
        .ifPresent(tags -> tags.forEach((tag, module) -> counts.put(jobs.get(tag), module)));
    return counts;
  }

  /** The modelled joules of the work that a run does, without those of its time. NaN if unknown. */
  double workJoules(ProgramPlan plan) throws IOException {
    return run(plan, CountingActions::countWork, WorkCounts::read)
        .filter(counts -> counts.instructions() > 0)
        .map(counts -> EnergyModel.joules(counts, 0))
        .orElse(Double.NaN);
  }

  private <T> Optional<T> run(ProgramPlan plan, IntFunction<String> action, Reader<T> reader)
      throws IOException {
    if (workshop.usesGcc()
        || !(workshop.buildCounting(plan, jobs, action) instanceof Built.Ready ready)) {
      return Optional.empty();
    }
    try (Scratch scratch = Scratch.create()) {
      ready.binary().activate();
      Map<String, String> environment = Map.of(BranchCounts.VARIABLE, scratch.path().toString());
      for (String command : settings.runs()) {
        if (!new Shell(settings.folder()).run(command, environment, limit).succeeded()) {
          return Optional.empty();
        }
      }
      return Optional.of(reader.read(scratch.path()));
    } finally {
      workshop.user().release(ready.binary());
    }
  }
}
