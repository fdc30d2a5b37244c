package dev.milestone.inference.forecast;

import java.util.Arrays;
import java.util.List;

/** One state of a function as IR2Score reads it: a row for itself, and one for each hot loop. */
public final class StateTokens {
  public static final int LOOPS = 3;

  final float[] function;

  /** A loop that is not there is all zeros. */
  final float[][] loops;

  final int loopCount;

  /** Takes scaled rows, and lays them out as {@link FeatureSource} says. */
  StateTokens(float[] row, double work, List<float[]> loopRows, int loopWidth) {
    function = Arrays.copyOf(row, row.length + 1);
    function[row.length] = (float) StrictMath.log1p(work);
    loops = new float[LOOPS][loopWidth];
    loopCount = Math.min(loopRows.size(), LOOPS);
    for (int rank = 0; rank < loopCount; rank++) {
      loops[rank][rank] = 1;
      System.arraycopy(loopRows.get(rank), 0, loops[rank], LOOPS, loopWidth - LOOPS);
    }
  }

  /** Of the function's own row. */
  public float column(int column) {
    return function[column];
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
