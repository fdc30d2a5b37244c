package dev.milestone.lab.tune;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.trials.ProgramPlan;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The search for size. Objects are measured exactly, so every job is searched alone. */
record Shrinking(Workshop workshop, Memos memos, Trials trials, Progress progress) {
  /**
   * A longer search sets out from this many evaluations, so that every job gets its turn in time.
   */
  private static final int FIRST_SEARCH = 100;

  private static final int GROWTH = 4;

  /** Tries the policy's choice, and then searches with up to so many evaluations in each job. */
  void run(int most, long seed) throws IOException {
    ProgramPlan plan = byPolicy(workshop.names());
    trials.attempt(
        plan,
        workshop.usesGcc() ? "the best opening for each file" : "the policy's choice for each file",
        Gauge.WINNER_ONLY);
    ProgramPlan earlier = null;
    int evaluations = Options.Effort.DEFAULT.evaluations();
    while (evaluations < most && !trials.isOver() && !plan.equals(earlier)) {
      evaluations = Math.min(most, Math.max(FIRST_SEARCH, GROWTH * evaluations));
      earlier = plan;
      plan =
          smallest(
              "effort=max;iterations=" + evaluations + ";seed=" + seed, workshop.names(), earlier);
      trials.attempt(
          plan, "a search of " + evaluations + " evaluations in each file", Gauge.WINNER_ONLY);
    }
  }

  ProgramPlan byPolicy(Collection<String> jobs) {
    return smallest("effort=default", jobs, ProgramPlan.STOCK);
  }

  /** A job keeps its earlier plan if the search finds nothing smaller before the deadline. */
  private ProgramPlan smallest(String text, Collection<String> jobs, ProgramPlan earlier) {
    Options options = Options.parse("objective=size;" + text);
    Map<String, Plan> plans = new ConcurrentHashMap<>(earlier.modules());
    List<String> unknown = new ArrayList<>();
    for (String job : jobs) {
      memos
          .find(text + " " + job, Plan.class)
          .ifPresentOrElse(plan -> plans.put(job, plan), () -> unknown.add(job));
    }
    if (unknown.isEmpty() || !isInTime()) {
      return new ProgramPlan(plans);
    }
    AtomicInteger done = new AtomicInteger();

    workshop
        .forEach(
            unknown,
            this::isInTime,
            (name, job) -> {
              progress.stage(
                  "searching for size: file " + done.incrementAndGet() + " of " + unknown.size());
              Plan found = job.smallest(options, trials.deadline());
              Plan plan =
                  bytes(job, found) < bytes(job, earlier.of(name)) ? found : earlier.of(name);
              return isInTime() ? memos.keep(text + " " + name, Plan.class, plan) : plan;
            })
        .forEach(plans::put);
    return new ProgramPlan(plans);
  }

  private boolean isInTime() {
    return Instant.now().isBefore(trials.deadline());
  }

  private static long bytes(TunedJob job, Plan plan) {
    return job.compile(plan).measurement().bytes();
  }
}
