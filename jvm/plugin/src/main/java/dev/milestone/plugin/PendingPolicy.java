package dev.milestone.plugin;

import dev.milestone.core.Installation;
import dev.milestone.core.options.Options;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.inference.Policy;

/** The policy for size, which loads while stock is measured. */
final class PendingPolicy extends Pending<Policy> implements AutoCloseable {
  private final Options options;

  PendingPolicy(Options options) {
    this.options = options;
    start(options);
  }

  @Override
  Policy load() {
    return Policy.load(Installation.modelsOr(options.models()));
  }

  /** Runs the search that the options ask for, once the policy is loaded. */
  Score search(SizeScorer scorer) {
    return get().search(scorer, options);
  }

  @Override
  public void close() {
    Policy policy = await();
    if (policy != null) {
      policy.close();
    }
  }
}
