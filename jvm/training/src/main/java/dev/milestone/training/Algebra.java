package dev.milestone.training;

import java.util.List;

/**
 * The operations that the networks are made of. {@link Networks} is written once against this, so
 * what DJL trains and what ONNX Runtime runs cannot drift apart.
 *
 * @param <T> a matrix of floats
 * @param <N> a sparse averaging of rows, as {@link dev.milestone.inference.Neighbours} describes
 */
public interface Algebra<T, N> {
  /** What layer normalisation adds to the variance. */
  float LEAST_VARIANCE = 1e-5f;

  T dense(Layer layer, T input);

  /** A row that training leaves as it is. */
  T constant(float[] row);

  /** A constant that an exported model keeps under this name. */
  default T constant(String name, float[] row) {
    return constant(row);
  }

  T relu(T input);

  T log1p(T input);

  T clip(T input, float least, float most);

  T add(T left, T right);

  T subtract(T left, T right);

  T multiply(T left, T right);

  /** Joins matrices side by side. */
  T join(List<T> parts);

  /** The columns from the first up to, but without, the last. */
  T columns(T input, int from, int to);

  /** The same values in the same order, in rows of this width. */
  T reshape(T input, int width);

  /** Layer normalisation without a gain or bias, which a dense layer after it would absorb. */
  T normalise(T input, int width);

  /** Scaled dot-product attention within each sequence. The result has a row for each query. */
  T attend(Attention attention, T queries, T keys, T values);

  /** Averages rows of the input, and lays each run of {@code fold} results side by side. */
  T average(N neighbours, T input, int width, int fold);

  /** Zeroes this share of the values at random, during training only. */
  T dropout(T input, float rate);
}
