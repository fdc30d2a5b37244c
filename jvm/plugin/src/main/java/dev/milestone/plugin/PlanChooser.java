package dev.milestone.plugin;

import dev.milestone.core.goal.Objective;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Match;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.llvm.host.Fingerprints;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the plan for one module: a recorded one, stock, or the best that a search finds. */
final class PlanChooser {
  private final Host host;
  private final HostFacts facts;
  private final Decision decision;
  private final Options options;
  private final SizeReport report;
  private final @Nullable Recordings recordings;

  PlanChooser(Host host, Fingerprints code, Decision decision) {
    this.host = host;
    this.decision = decision;
    facts = host.facts();
    options = Options.parse(facts.options());
    report = new SizeReport(facts, decision, options);
    recordings =
        options.plan() == null && options.record() == null
            ? null
            : new Recordings(host, code, options);
  }

  Plan choose() {
    Match match = null;
    if (recordings != null && facts.reasonForStock().isEmpty()) {
      RecordedModule sealed = recordings.sealed();
      if (sealed != null && suits(sealed)) {
        report.describeReplay(sealed);
        recordings.save(sealed);
        return sealed.plan();
      }
      match = recordings.closest();
      if (match == null && recordings.leavesOthersStock()) {
        if (recordings.namesSource()) {
          report.warnOfTuning("has this file only under other flags", "it is stock");
        }
        return stock("the tuned plan has no entry for it");
      }
      match = match != null && suits(match.entry()) ? match : null;
      if (match != null && !match.entry().objective().isSize()) {
        Optional<String> reason = StockRule.reasonUnderAnyPlan(host);
        return reason.isPresent()
            ? stock(reason.get())
            : new TunedReplay(host, options, report, recordings).of(match);
      }
    }
    // An entry brings its objective along, so that `plan=` alone repeats a build at -O2.
    Options aim =
        match == null || host.sizeLevel() > 0
            ? options
            : Options.parse(facts.options() + ";objective=size");
    Optional<String> reason = StockRule.reason(host, aim);
    if (reason.isPresent()) {
      return stock(reason.get());
    }
    try {
      Outcome best = match == null ? search() : new Adaptation(host, aim, report).of(match);
      report.describe(best.scorer(), best.score());
      if (recordings != null) {
        recordings.save(
            Objective.SIZE,
            best.score().plan(),
            best.score().bytes(),
            best.scorer().stock().bytes());
      }
      return best.score().plan();
    } catch (Unmeasurable unmeasurable) {
      // The entry stays, since the compile may be about to fail on a typo.
      decision.remark("compiled as stock: " + unmeasurable.getMessage());
      return Plan.STOCK;
    }
  }

  /** An explicit objective ignores an entry that was made for another. */
  private boolean suits(RecordedModule entry) {
    return options.objective() == null
        || options.objective().toString().equals(entry.objective().toString());
  }

  private Outcome search() throws Unmeasurable {
    try (PendingPolicy policy = new PendingPolicy(options)) {
      SizeScorer scorer = new SizeScorer(host, options);
      if (options.plan() != null) {
        report.warnOfPlan("has no entry for this file under these flags", "it was");
      }
      return new Outcome(scorer, policy.search(scorer));
    }
  }

  private Plan stock(String reason) {
    if (reason.equals(StockRule.ALL_OPTNONE)
        && (!facts.isClang() || facts.clangArguments().contains("ir"))) {
      decision.warn(
          facts.source()
              + ": every function is optnone, so nothing can be optimised; emit the IR with"
              + " `clang-19 -Oz -Xclang -disable-llvm-passes -emit-llvm`");
    }
    decision.remark("compiled as stock: " + reason);
    if (recordings != null) {
      recordings.forget();
    }
    return Plan.STOCK;
  }
}
