package dev.milestone.core.search;

import dev.milestone.core.plan.Plan;
import org.jspecify.annotations.Nullable;

/**
 * What a plan measured.
 *
 * @param bytes the object's text plus data, exactly; {@link Long#MAX_VALUE} if there is no object
 * @param objection why the plan must not be used, if so
 * @param functionBytes for each function of the baseline's graph, or {@link Scoreboard#REJECTED}
 */
@SuppressWarnings("ArrayRecordComponent") // Scores are never compared for equality.
public record Score(Plan plan, long bytes, @Nullable String objection, int[] functionBytes) {
  public boolean beats(Score other) {
    return objection == null && bytes < other.bytes;
  }
}
