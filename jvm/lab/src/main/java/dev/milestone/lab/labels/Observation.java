package dev.milestone.lab.labels;

import dev.milestone.lab.labels.LabelStore.Find;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a task learnt of its unit. None holds a time, so those of different machines compare. Arrays
 * follow the functions of the unit's graph.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
sealed interface Observation extends Serializable {
  /** The unit under stock, and its module before any optimisation. */
  record Stock(long bytes, int[] functionBytes, byte[] graph, float[][] facts, byte[] bitcode)
      implements Observation {}

  /** A plan's score. Its bytes are {@link Long#MAX_VALUE} if it gave no object. */
  record Label(UniformPlan plan, long bytes, @Nullable String objection, int[] functionBytes)
      implements Observation {}

  /** The search's finds, and what a candidate did to cut it short, if one did. */
  record Found(List<Find> finds, @Nullable String fault) implements Observation {}
}
