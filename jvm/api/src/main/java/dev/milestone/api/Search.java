package dev.milestone.api;

import dev.milestone.core.plan.Plan;
import java.util.Optional;

/**
 * Your own search, for {@link Program#search(Search, int)}. It only proposes: Milestone compiles
 * each plan, holds it to the limits, and keeps the best that passes.
 */
@FunctionalInterface
public interface Search {
  /**
   * The plan to try next, or empty to end the search.
   *
   * @param last what came of the previous plan, which may have an objection; at first, stock
   * @param best the best so far, which never has one; at first, stock
   */
  Optional<Plan> propose(Candidate last, Candidate best);

  /** Whether a candidate that keeps the limits replaces the best. By default, fewer bytes do. */
  default boolean prefers(Candidate candidate, Candidate best) {
    return candidate.bytes() < best.bytes();
  }
}
