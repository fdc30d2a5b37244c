package dev.milestone.plugin;

import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.core.search.SizeScorer;
import java.util.List;
import java.util.Locale;

/** Tells the user what a search chose and what it saved. */
record SizeReport(HostFacts facts, Decision decision) {
  void describe(SizeScorer scorer, Score best, Options options) {
    long stock = scorer.stock().bytes();
    if (options.maxSize() != null && best.bytes() > options.maxSize() * stock) {
      decision.warn(
          format(
              "%s: max-size=%s is not met; the nearest measured %d bytes, and stock %d",
              facts.source(), options.maxSize(), best.bytes(), stock));
    }
    if (!facts.wantsRemarks()) {
      return;
    }
    decision.remark(
        format(
            "measured %d bytes, stock %d: saved %d (%.1f%%); evaluations: %d; decisions: %d;"
                + " functions compiled: %d, reused: %d; module recipe: %s",
            best.bytes(),
            stock,
            stock - best.bytes(),
            100.0 * (double) (stock - best.bytes()) / (double) Math.max(1, stock),
            scorer.evaluations(),
            scorer.tally().decisions(),
            scorer.tally().compiled(),
            scorer.tally().reused(),
            best.plan().module()));
    if (scorer.markingObjection() != null) {
      decision.remark("the code for minimum size was turned down: " + scorer.markingObjection());
    }
    List<GraphFunction> functions = scorer.baseline().graph().functions();
    for (int index = 0; index < functions.size(); index++) {
      String name = functions.get(index).name();
      Recipe recipe = best.plan().recipeOf(name);
      int before = scorer.baseline().functionBytes()[index];
      int after = best.functionBytes()[index];
      if (functions.get(index).nodes() > SizeScorer.FUNCTION_LIMIT) {
        decision.remark(
            name,
            format(
                "%s: no recipe, since it has more than %d instructions",
                name, SizeScorer.FUNCTION_LIMIT));
      } else if (!recipe.isStock()) {
        String saving =
            after == Scoreboard.REJECTED ? "" : format(" (measured %d to %d bytes)", before, after);
        decision.remark(name, name + ": " + recipe + saving);
      }
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
