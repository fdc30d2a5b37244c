package dev.milestone.training.ir2score;

import dev.milestone.inference.forecast.StateSequences;
import dev.milestone.inference.forecast.StateSequences.Part;
import dev.milestone.training.Algebra;
import dev.milestone.training.Standardisation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Standardises one of IR2Score's inputs, and clips what lies far from all that training saw. */
record ColumnScaling(Part part, Standardisation standardisation) {
  /** Mutes the rare columns. */
  private static final double LEAST_DEVIATION = 0.5;

  private static final float FARTHEST = 4;

  /** Earlier weights only make sense with the scaling that they were trained with. */
  static ColumnScaling of(Part part, StateSequences sample, Map<String, float[]> earlier) {
    float[] matrix = sample.matrix(part);
    List<float[]> rows = new ArrayList<>();
    for (int start = 0; start < matrix.length; start += part.width) {
      rows.add(Arrays.copyOfRange(matrix, start, start + part.width));
    }
    return new ColumnScaling(
        part,
        Standardisation.stored(part.tensor, part.width, earlier)
            .orElseGet(() -> Standardisation.of(rows, part.width, column -> LEAST_DEVIATION)));
  }

  <T, N> T apply(Algebra<T, N> algebra, T rows) {
    return algebra.clip(standardisation.apply(algebra, part.tensor, rows), -FARTHEST, FARTHEST);
  }
}
