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
  T dense(Layer layer, T input);

  /** A row that training leaves as it is. */
  T constant(float[] row);

  T relu(T input);

  T log1p(T input);

  T add(T left, T right);

  T multiply(T left, T right);

  /** Joins matrices side by side. */
  T join(List<T> parts);

  /** Averages rows of the input, and lays each run of {@code fold} results side by side. */
  T average(N neighbours, T input, int width, int fold);

  /** Zeroes this share of the values at random, during training only. */
  T dropout(T input, float rate);
}
