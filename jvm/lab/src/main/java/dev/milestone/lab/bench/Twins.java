package dev.milestone.lab.bench;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.FixedListProposer;
import dev.milestone.core.search.Proposer;
import dev.milestone.core.search.RandomProposer;
import dev.milestone.core.search.ScopedSearch;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.Policy;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs the plugin's search, with a twin in the policy's place. */
final class Twins implements AutoCloseable {
  private final Options options;
  private final Policy policy;
  private final FixedBooks fixed;

  Twins(Path folder, Options options) {
    this.options = options;
    policy = Policy.load(folder);
    try {
      fixed = FixedBooks.read(folder, policy.book());
    } catch (RuntimeException failure) {
      policy.close();
      throw failure;
    }
  }

  /** Runs a clang command to its end, under the best plan that the twin finds. */
  void compile(Row twin, Target target, List<String> command, long seed) throws IOException {
    try (Compilation clang = Compilation.start(command)) {
      clang.finish(search(twin, target, clang, seed));
    }
  }

  private Plan search(Row twin, Target target, Compilation clang, long seed) {
    if (StockRule.reason(clang).isPresent()) {
      return Plan.STOCK;
    }
    try {
      SizeScorer scorer = new SizeScorer(clang, options);
      Proposer proposer = proposer(twin, target, scorer.baseline(), seed);
      return ScopedSearch.run(scorer, proposer, policy.book(), options).plan();
    } catch (Unmeasurable asInThePlugin) {
      return Plan.STOCK;
    }
  }

  private Proposer proposer(Row twin, Target target, Baseline baseline, long seed) {
    return switch (twin) {
      case RANDOM -> new RandomProposer(policy.book(), seed);
      case FIXED -> new FixedListProposer(fixed.of(target.toString()));
      case SHUFFLED ->
          policy.proposer(policy.embed(baseline.graph(), baseline.facts()).shuffled(seed));
      default -> throw new IllegalArgumentException(twin + " is not a twin");
    };
  }

  @Override
  public void close() {
    policy.close();
  }
}
