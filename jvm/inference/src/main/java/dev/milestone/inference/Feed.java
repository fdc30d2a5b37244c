package dev.milestone.inference;

import java.nio.FloatBuffer;

/** Takes a network's inputs by name, so that a compile and the trainer encode them in one place. */
public interface Feed {
  /** Makes an input of this shape, for the caller to fill. */
  FloatBuffer floats(String name, int rows, int width);

  void set(String name, Neighbours neighbours);

  default void set(String name, float[] matrix, int width) {
    floats(name, matrix.length / width, width).put(matrix);
  }
}
