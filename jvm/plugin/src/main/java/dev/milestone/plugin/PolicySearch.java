package dev.milestone.plugin;

import dev.milestone.core.options.Options;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Proposer;
import dev.milestone.core.search.ScopedSearch;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.inference.Policy;

/** The search that the options ask for. The models start to load when it is made. */
final class PolicySearch implements AutoCloseable {
  private final Options options;
  private final PendingPolicy pending;

  PolicySearch(Options options) {
    this.options = options;
    pending = new PendingPolicy(options);
  }

  Score run(SizeScorer scorer) {
    Policy policy = pending.get();
    Baseline baseline = scorer.baseline();
    Proposer proposer = policy.proposer(policy.embed(baseline.graph(), baseline.facts()));
    return ScopedSearch.run(scorer, proposer, policy.book(), options);
  }

  @Override
  public void close() {
    pending.close();
  }
}
