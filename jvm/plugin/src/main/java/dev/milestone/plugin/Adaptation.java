package dev.milestone.plugin;

import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Match;
import dev.milestone.core.search.Outcome;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Uses an entry that was not measured on exactly this compile. It is measured like any candidate,
 * and the functions that it no longer fits are searched while the others keep their recipes.
 */
record Adaptation(Host host, Options options, PlanReport report) {
  Outcome of(Match match) throws Unmeasurable {
    SizeScorer scorer = new SizeScorer(host, options);
    Score recorded = scorer.score(scorer.fenced(match.plan()));
    boolean holds = recorded.objection() == null && recorded.bytes() <= scorer.stock().bytes();
    if (holds && match.changed().isEmpty()) {
      return new Outcome(scorer, recorded);
    }
    if (!match.changed().isEmpty()) {
      report.warnOfPlan("no longer matches " + PlanReport.some(match.changed()), "that code was");
    }
    try (PendingPolicy policy = new PendingPolicy(options)) {
      scorer.pin(holds ? match.kept() : blameless(match.kept(), recorded, scorer));
      Score best = policy.search(scorer);
      best =
          best.orBetter(scorer.score(new Plan(recorded.plan().module(), best.plan().functions())));
      if (holds) {
        return new Outcome(scorer, recorded.orBetter(best));
      }
      boolean mended = best.beats(scorer.stock().orBetter(scorer.start()));
      // Edited code that is stock for now may well be what made the recorded recipes fail.
      if (match.changed().isEmpty() || !mended) {
        report.warnOfPlan(fault(recorded, scorer), mended ? "the code at fault was" : "it all was");
      }
      if (mended) {
        return new Outcome(scorer, best);
      }
      SizeScorer unpinned = new SizeScorer(host, options);
      return new Outcome(unpinned, policy.search(unpinned));
    }
  }

  /** The recipes without those under which a function grew or broke a limit. */
  private static Map<String, Recipe> blameless(
      Map<String, Recipe> kept, Score score, SizeScorer scorer) {
    List<String> faulty = new ArrayList<>();
    List<GraphFunction> functions = scorer.baseline().graph().functions();
    for (int index = 0; index < functions.size(); index++) {
      int bytes = score.functionBytes()[index];
      if (bytes == Scoreboard.REJECTED || bytes > scorer.baseline().functionBytes()[index]) {
        faulty.add(functions.get(index).name());
      }
    }
    for (Score.Culprit culprit : score.culprits()) {
      faulty.add(culprit.function());
    }
    Map<String, Recipe> recipes = new HashMap<>(kept);
    for (String function : faulty) {
      recipes.remove(function);
      for (String inlined : scorer.absorbedBy(function)) {
        recipes.remove(inlined);
      }
    }
    return recipes;
  }

  private static String fault(Score score, SizeScorer scorer) {
    return score.objection() != null
        ? "was turned down (" + score.objection() + ")"
        : "gives " + score.bytes() + " bytes where stock gives " + scorer.stock().bytes();
  }
}
