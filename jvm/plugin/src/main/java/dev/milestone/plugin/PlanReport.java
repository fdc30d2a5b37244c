package dev.milestone.plugin;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.host.Base;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.recording.RecordedModule.Measured;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Tally;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Tells the user what was chosen and what it saved. */
record PlanReport(HostFacts facts, Decision decision, Options options, Base base) {
  private static final int NAMES_SHOWN = 3;

  /** Completes "the plan ..." and "... optimised as if there were no plan". */
  void warnOfPlan(String cause, String subject) {
    decision.warn(
        (facts.source() + ": the plan " + options.plan() + " " + cause)
            + ("; " + subject + " optimised as if there were no plan; ")
            + (options.record() == null ? "add record= to update it" : "the result is recorded"));
  }

  /** Completes "the plan ...", and says what became of the code. */
  void warnOfReplay(String cause, String result, boolean isTuned) {
    String remedy = isTuned ? "run `milestone tune` again" : "record it again";
    decision.warn(
        (facts.source() + ": the plan " + options.plan() + " " + cause)
            + ("; " + result + "; " + remedy));
  }

  void warnIfNoEntry(int sizeLevel) {
    if (options.plan() != null) {
      String budgets =
          options.goal(sizeLevel).isSizeAlone() || options.budgets().isEmpty()
              ? ""
              : " and budgets";
      String models = options.hasOutsideModels() ? " and models, or the file was edited" : "";
      warnOfPlan("has no entry for this file under these flags" + budgets + models, "it was");
    }
  }

  /** For a compile under a tuned plan. */
  void warnIfAnnotationsAreIdle() {
    if (!facts.annotations().objectives().isEmpty()) {
      decision.warn(
          (facts.source() + ": the plan " + options.plan() + " was tuned for one goal, so the")
              + " annotations have no effect on "
              + some(List.copyOf(facts.annotations().objectives().keySet())));
    }
  }

  static String asStock(HostFacts facts) {
    return "compiled as stock" + (facts.annotations().isEmpty() ? "" : " but for its annotations");
  }

  static String some(List<String> names) {
    int more = names.size() - NAMES_SHOWN;
    return more <= 0
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, NAMES_SHOWN)) + " and " + more + " more";
  }

  void describeReplay(RecordedModule entry, boolean isTuned) {
    Measured measured = requireNonNull(entry.measured());
    checkSizeBudget(measured.bytes(), measured.stockBytes());
    if (facts.wantsRemarks()) {
      decision.remark(
          entry.objective().isSize()
              ? "replayed a plan that "
                  + summary(
                      measured.bytes(), measured.stockBytes(), "evaluations: 0", entry.module())
              : format(
                  "replayed a plan that was %s for %s; measured %d bytes, stock %d; module recipe: %s",
                  isTuned ? "tuned" : "chosen",
                  entry.objective(),
                  measured.bytes(),
                  measured.stockBytes(),
                  entry.module()));
      for (Map.Entry<String, Recipe> each : entry.plan().functions().entrySet()) {
        decision.remark(each.getKey(), each.getKey() + ": " + each.getValue());
      }
      if (facts.isBareMetal() && !isTuned && options.maxStack() == null) {
        remarkOnStack();
      }
    }
  }

  /** A replay measures no frame, so it can only give the bound that the recording kept. */
  private void remarkOnStack() {
    for (Map.Entry<String, Objective> each : facts.annotations().objectives().entrySet()) {
      if (!each.getValue().isSize()) {
        decision.remark(
            each.getKey(),
            (each.getKey() + ": annotated " + each.getValue() + ", so its frame may add up to ")
                + (StackAllowance.BARE_METAL_ANNOTATED.chainSlack() + " bytes to a call chain"));
      }
    }
  }

  void describe(SizeScorer scorer, Score best) {
    long stock = base.stockBytes(scorer.stock().bytes());
    checkSizeBudget(best.bytes(), stock);
    if (!facts.wantsRemarks()) {
      return;
    }
    Tally tally = scorer.tally();
    String work =
        format(
            "evaluations: %d; decisions: %d; functions compiled: %d, reused: %d",
            scorer.evaluations(), tally.decisions(), tally.compiled(), tally.reused());
    decision.remark(summary(best.bytes(), stock, work, best.plan().module()));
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
      } else if (!recipe.isStock() && before > 0) {
        String saving =
            after == Scoreboard.REJECTED ? "" : format(" (measured %d to %d bytes)", before, after);
        decision.remark(name, name + ": " + recipe + saving);
      }
    }
  }

  void checkSizeBudget(long bytes, long seenStock) {
    long stock = base.stockBytes(seenStock);
    Budget budget = options.goal(0).budget(Quantity.SIZE);
    if (budget != null && budget.isMissedBy(bytes, stock)) {
      decision.warn(
          format(
              "%s: %s is not met; the nearest measured %d bytes, and stock %d",
              facts.source(), budget, bytes, stock));
    }
  }

  private static String summary(long bytes, long stock, String work, Recipe module) {
    double percent = 100.0 * (double) (stock - bytes) / (double) Math.max(1, stock);
    return format(
        "measured %d bytes, stock %d: %s %d (%.1f%%); %s; module recipe: %s",
        bytes,
        stock,
        bytes > stock ? "annotations added" : "saved",
        Math.abs(stock - bytes),
        Math.abs(percent),
        work,
        module);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
