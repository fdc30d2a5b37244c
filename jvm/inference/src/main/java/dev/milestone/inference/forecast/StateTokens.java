package dev.milestone.inference.forecast;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import java.util.Arrays;

/** One state of a function as IR2Score reads it: a row for itself, and one for each hot loop. */
public final class StateTokens {
  public static final int LOOPS = 3;

  /** The feature set's columns, then the logarithm of the work. */
  public static final int FUNCTION_WIDTH = FeatureSet.SCALED_FUNCTION_WIDTH + 1;

  /** A one-hot rank, then the feature set's columns. A loop that is not there is all zeros. */
  public static final int LOOP_WIDTH = LOOPS + FeatureSet.LOOP_WIDTH;

  final float[] function;
  final float[][] loops = new float[LOOPS][LOOP_WIDTH];
  final int loopCount;

  public StateTokens(FunctionState state) {
    function = Arrays.copyOf(FeatureSet.scaledFunction(state.features()), FUNCTION_WIDTH);
    function[FUNCTION_WIDTH - 1] = (float) StrictMath.log1p(state.work());
    loopCount = Math.min(state.loops().size(), LOOPS);
    for (int rank = 0; rank < loopCount; rank++) {
      float[] row = FeatureSet.scaledLoop(state.loops().get(rank));
      loops[rank][rank] = 1;
      System.arraycopy(row, 0, loops[rank], LOOPS, row.length);
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof StateTokens tokens
        && Arrays.equals(function, tokens.function)
        && Arrays.deepEquals(loops, tokens.loops);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(function);
  }
}
