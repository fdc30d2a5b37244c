package dev.milestone.lab.tune;

import dev.milestone.core.Installation;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.lab.compile.Sweep;
import dev.milestone.lab.trials.ProgramPlan;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What the models would do with the hot jobs, for a search to set out from.
 *
 * @param openings the plans to try first: the plugin's own for the goal, and for speed
 * @param blends those for the trade-offs
 * @param shortlists by job and function, the policy's choices for speed
 */
record Predictions(
    List<ProgramPlan> openings,
    List<ProgramPlan> blends,
    Map<String, Map<String, List<Recipe>>> shortlists) {
  static final Predictions NONE = new Predictions(List.of(), List.of(), Map.of());

  private static final int SHORTLIST = 3;

  /** One job's plan for each goal. Both parts are empty if the models cannot judge it. */
  private record OfJob(List<Plan> plans, Map<String, List<Recipe>> shortlists) {}

  static Predictions of(
      Workshop workshop, Survey survey, Memos memos, TuneSettings settings, Instant deadline) {
    List<Goal> openings = openings(settings);
    List<Goal> goals = new ArrayList<>(openings);
    if (settings.trades()) {
      Stream.of("mu=0.1", "mu=0.5", "mu=0.9", "energy")
          .forEach(text -> goals.add(new Goal(Objective.parse(text), List.of())));
    }
    String memo = "predictions " + goals + " ";
    Map<String, OfJob> jobs = new TreeMap<>();
    for (String job : survey.hotJobs()) {
      memos.find(memo + job, OfJob.class).ifPresent(known -> jobs.put(job, known));
    }
    List<String> unknown = survey.hotJobs().stream().filter(job -> !jobs.containsKey(job)).toList();
    Path models = Installation.current().models();
    if (!unknown.isEmpty() && Adviser.isIn(models)) {
      try (Adviser adviser = Adviser.load(models)) {
        jobs.putAll(
            workshop.forEach(
                unknown,
                () -> Instant.now().isBefore(deadline),
                (name, job) -> memos.keep(memo + name, OfJob.class, ask(job, adviser, goals))));
      }
    }
    Map<String, Map<String, List<Recipe>>> shortlists = new TreeMap<>();
    jobs.forEach((name, job) -> shortlists.put(name, job.shortlists()));
    return new Predictions(
        plans(jobs, openings.size(), settings),
        plans(jobs, settings.trades() ? goals.size() : 0, settings),
        shortlists);
  }

  /** A compile knows only ratios, so a budget that is an amount is left to the search. */
  private static List<Goal> openings(TuneSettings settings) {
    Goal goal = settings.goal();
    Goal own =
        new Goal(goal.objective(), goal.budgets().stream().filter(Budget::relative).toList());
    return Stream.of(own, new Goal(Objective.SPEED, List.of()))
        .filter(each -> each.needs(Quantity.TIME) || each.needs(Quantity.ENERGY))
        .distinct()
        .toList();
  }

  private static OfJob ask(TunedJob job, Adviser adviser, List<Goal> goals) {
    Sweep sweep = job.inClang().sweep(adviser).orElse(null);
    return sweep == null
        ? new OfJob(List.of(), Map.of())
        : new OfJob(
            goals.stream().map(goal -> sweep.choose(goal).plan()).toList(),
            sweep.shortlists(Aim.of(Objective.SPEED), SHORTLIST));
  }

  private static List<ProgramPlan> plans(
      Map<String, OfJob> jobs, int goals, TuneSettings settings) {
    List<ProgramPlan> plans = new ArrayList<>();
    for (int goal = 0; goal < goals; goal++) {
      Map<String, Plan> modules = new HashMap<>();
      for (Map.Entry<String, OfJob> job : jobs.entrySet()) {
        if (!job.getValue().plans().isEmpty()) {
          modules.put(job.getKey(), allowed(job.getValue().plans().get(goal), settings));
        }
      }
      plans.add(new ProgramPlan(modules));
    }
    return plans.stream().filter(plan -> !plan.modules().isEmpty()).distinct().toList();
  }

  private static Plan allowed(Plan plan, TuneSettings settings) {
    Map<String, Recipe> functions = new HashMap<>(plan.functions());
    functions.values().removeIf(recipe -> !settings.allows(recipe));
    return new Plan(plan.module(), functions);
  }

  /** The policy's choices for a part's functions, each function's best before any second best. */
  List<Recipe> shortlistOf(Part part) {
    List<Recipe> recipes = new ArrayList<>();
    for (int rank = 0; rank < SHORTLIST; rank++) {
      for (Map.Entry<String, List<String>> job : part.functions().entrySet()) {
        for (String function : job.getValue()) {
          shortlists.getOrDefault(job.getKey(), Map.of()).getOrDefault(function, List.of()).stream()
              .skip(rank)
              .findFirst()
              .ifPresent(recipes::add);
        }
      }
    }
    return recipes.stream().distinct().limit(SHORTLIST).toList();
  }
}
