package dev.milestone.plugin;

import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Match;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.Unmeasurable;

/**
 * Uses an entry of {@code milestone tune} on a compile that is not exactly the one tuned. Only a
 * run can choose for speed, so edited functions are stock, and the others keep their recipes as far
 * as those still keep the limits.
 */
record TunedReplay(Host host, Options options, SizeReport report, Recordings recordings) {
  Plan of(Match match) {
    if (!match.changed().isEmpty()) {
      report.warnOfTuning(
          "no longer matches " + SizeReport.some(match.changed()), "that code has no recipe");
    }
    Limits limits;
    try {
      limits = new Limits(host, options);
    } catch (Unmeasurable unmeasurable) {
      report.decision().remark("compiled as stock: " + unmeasurable.getMessage());
      return Plan.STOCK;
    }
    Limits.Verdict verdict = limits.judge(match.plan());
    if (verdict.objection() != null) {
      report.warnOfTuning(
          "was turned down (" + verdict.objection() + ")",
          verdict.plan().equals(Plan.STOCK)
              ? "the file is stock"
              : "the code at fault has no recipe");
    }
    report
        .decision()
        .remark("checked and replayed a plan that was tuned for " + match.entry().objective());
    recordings.save(
        match.entry().objective(),
        verdict.plan(),
        verdict.object().bytes(),
        limits.stock().bytes());
    return verdict.plan();
  }
}
