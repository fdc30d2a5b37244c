package dev.milestone.plugin;

import dev.milestone.core.options.Options;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;

/** The search that the options ask for. The models start to load when it is made. */
final class PolicySearch implements AutoCloseable {
  private final Options options;
  private final PendingPolicy pending;

  PolicySearch(Options options) {
    this.options = options;
    pending = new PendingPolicy(options);
  }

  Score run(SizeScorer scorer) {
    return pending.get().search(scorer, options);
  }

  @Override
  public void close() {
    pending.close();
  }
}
