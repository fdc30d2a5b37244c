package dev.milestone.plugin;

import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.options.Options;
import dev.milestone.core.options.Options.Objective;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Proposer;
import dev.milestone.core.search.ScopedSearch;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.inference.Policy;
import java.util.Optional;

/**
 * Chooses the plan for one module. Whatever must be stock is settled before the policy is asked.
 */
final class PlanChooser {
  private final Host host;
  private final HostFacts facts;
  private final Decision decision;
  private final Options options;

  PlanChooser(Host host, Decision decision) {
    this.host = host;
    this.decision = decision;
    facts = host.facts();
    options = Options.parse(facts.options());
  }

  Plan choose() {
    Optional<String> reason = reasonForStock();
    if (reason.isPresent()) {
      return stock(reason.get());
    }
    try (PendingPolicy pending = new PendingPolicy(options)) {
      SizeScorer scorer = new SizeScorer(host, options);
      Policy policy = pending.get();
      Score best = ScopedSearch.run(scorer, proposer(policy, scorer), policy.book(), options);
      new SizeReport(facts, decision).describe(scorer, best, options);
      return best.plan();
    } catch (SizeScorer.Unmeasurable unmeasurable) {
      return stock("stock gives no object to measure: " + unmeasurable.getMessage());
    }
  }

  private Proposer proposer(Policy policy, SizeScorer scorer) {
    Baseline baseline = scorer.baseline();
    return policy.proposer(policy.embed(baseline.graph(), baseline.facts()));
  }

  private Optional<String> reasonForStock() {
    // Clang's level settles the objective without a look at the IR, which is the slow part.
    if (facts.isClang() && !wantsSize()) {
      return Optional.of(onlySize());
    }
    Optional<String> reason = facts.reasonForStock();
    if (reason.isPresent()) {
      return reason;
    }
    Outline outline = host.outline();
    if (outline.functions().isEmpty()) {
      return Optional.of("the module defines no function");
    }
    if (outline.count(Outline.OPTNONE) == outline.functions().size()) {
      if (!facts.isClang() || facts.clangArguments().contains("ir")) {
        decision.warn(
            facts.source()
                + ": every function is optnone, so nothing can be optimised; emit the IR with"
                + " `clang-19 -Oz -Xclang -disable-llvm-passes -emit-llvm`");
      }
      return Optional.of("every function is optnone");
    }
    if (outline.count(Outline.SANITIZED) > 0) {
      return Optional.of("the build is instrumented");
    }
    return wantsSize() ? Optional.empty() : Optional.of(onlySize());
  }

  private boolean wantsSize() {
    return options.objective() == null
        ? host.sizeLevel() > 0
        : options.objective() == Objective.SIZE;
  }

  private static String onlySize() {
    return "this version optimises for size only; use -Oz, -Os or objective=size";
  }

  private Plan stock(String reason) {
    decision.remark("compiled as stock: " + reason);
    return Plan.STOCK;
  }
}
