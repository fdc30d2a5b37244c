package dev.milestone.lab.tune;

import dev.milestone.core.plan.Plan;
import dev.milestone.lab.trials.ProgramPlan;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The baseline of {@link SpeedSearch}. It has the same hot code, actions and profile, and draws
 * each candidate afresh.
 */
record RandomSearch(Trials trials, Survey survey, Repertoire repertoire, Shapes shapes) {
  void run(double until, long seed) throws IOException {
    if (survey.heat().isEmpty()) {
      return;
    }
    Random random = new Random(seed);
    Map<Part, Moves> moves = new LinkedHashMap<>();
    Stream<Part> parts =
        repertoire.reachesFunctions()
            ? Stream.concat(
                Stream.of(Part.of(survey.heat(), true)), Part.ofFunctions(survey.heat()).stream())
            : Part.ofJobs(survey.heat()).stream();
    parts.forEach(part -> moves.put(part, repertoire.movesOf(part)));
    while (trials.spent() < until) {
      ProgramPlan plan = ProgramPlan.STOCK;
      for (Map.Entry<Part, Moves> each : moves.entrySet()) {
        plan =
            each.getKey()
                .apply(
                    plan, each.getValue().sample(random), job -> shapes.absorbed(job, Plan.STOCK));
      }
      trials.attempt(plan, "drawn at random", Gauge.WINNER_ONLY);
    }
  }
}
