package dev.milestone.core.outside;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.Stream;

/** The rows of a scorer: a function and its hottest loop, as stock and as a candidate left them. */
public final class CandidateRows {
  public static final List<String> COLUMNS =
      Stream.of(
              Role.prefixed("stock_", FeatureSet.FUNCTION_COLUMNS),
              Role.prefixed("stock_loop_", FeatureSet.LOOP_COLUMNS),
              Role.prefixed("candidate_", FeatureSet.FUNCTION_COLUMNS),
              Role.prefixed("candidate_loop_", FeatureSet.LOOP_COLUMNS))
          .flatMap(List::stream)
          .toList();

  private CandidateRows() {}

  /** Without a loop, a loop's columns are 0. */
  public static float[] of(FunctionState stock, FunctionState candidate) {
    FloatBuffer row = FloatBuffer.allocate(COLUMNS.size());
    for (FunctionState state : List.of(stock, candidate)) {
      row.put(state.features());
      row.put(state.loops().isEmpty() ? new float[FeatureSet.LOOP_WIDTH] : state.loops().get(0));
    }
    return row.array();
  }
}
