package dev.milestone.core.search;

import dev.milestone.core.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan measured.
 *
 * @param bytes the object's text plus data; exact if there is no objection, and {@link
 *     Long#MAX_VALUE} if there is no object
 * @param objection why the plan must not be used, if so
 * @param functionBytes for each function of the baseline's graph, or {@link Scoreboard#REJECTED}
 * @param culprits the functions at the root of the objection
 */
@SuppressWarnings("ArrayRecordComponent") // Scores are never compared for equality.
public record Score(
    Plan plan,
    long bytes,
    @Nullable String objection,
    int[] functionBytes,
    List<Culprit> culprits) {
  /** A function, and whether it calls code that the machine outliner took out of it. */
  public record Culprit(String function, boolean outlined) {}

  public Score(Plan plan, long bytes, @Nullable String objection, int[] functionBytes) {
    this(plan, bytes, objection, functionBytes, List.of());
  }

  public boolean beats(Score other) {
    return objection == null && bytes < other.bytes;
  }

  /** The other if it beats this one. */
  public Score orBetter(Score other) {
    return other.beats(this) ? other : this;
  }
}
