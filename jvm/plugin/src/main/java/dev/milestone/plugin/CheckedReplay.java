package dev.milestone.plugin;

import dev.milestone.core.goal.Goal;
import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Match;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.Unmeasurable;

/**
 * Uses an entry for time or energy on a compile that is not exactly the one recorded. Edited
 * functions are stock, and the others keep their recipes as far as those still keep the limits.
 */
record CheckedReplay(Host host, Options options, PlanReport report, Recordings recordings) {
  Plan of(Match match) throws Unmeasurable {
    boolean isTuned = recordings.leavesOthersStock();
    if (!match.changed().isEmpty()) {
      report.warnOfReplay(
          "no longer matches " + PlanReport.some(match.changed()),
          "that code has no recipe",
          isTuned);
    }
    Limits limits = new Limits(host, options);
    Limits.Verdict verdict = limits.judge(match.plan());
    if (verdict.objection() != null) {
      report.warnOfReplay(
          "was turned down (" + verdict.objection() + ")",
          verdict.plan().equals(Plan.STOCK)
              ? "the file is stock"
              : "the code at fault has no recipe",
          isTuned);
    }
    Goal goal = new Goal(match.entry().objective(), match.entry().budgets());
    if (goal.objective().isSize() && verdict.object().bytes() > limits.stock().bytes()) {
      report.warnOfReplay("gives more bytes than stock", "the file is stock", isTuned);
      verdict = limits.judge(Plan.STOCK);
    }
    long bytes = verdict.object().bytes();
    report.checkSizeBudget(bytes, limits.stock().bytes());
    report
        .decision()
        .remark(
            "checked and replayed a plan that was "
                + (isTuned ? "tuned" : "chosen")
                + (" for " + goal.objective()));
    recordings.save(goal, host.base(), verdict.plan(), bytes, limits.stock().bytes());
    return verdict.plan();
  }
}
