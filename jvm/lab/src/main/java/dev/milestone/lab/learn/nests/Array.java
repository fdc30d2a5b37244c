package dev.milestone.lab.learn.nests;

import java.util.List;
import java.util.Map;

/** An array of a kernel. One of no dimensions is reached through a pointer. */
record Array(String name, Type type, List<Extent> shape, Contents contents) {
  /** What it holds before the first call. */
  enum Contents {
    /** Reals from 0.1 to 1, or integers from 0 to 7. */
    PLAIN,
    /** Reals so small that feeding their products back stays bounded over all the calls. */
    TINY,
    /** Subscripts below the size {@code n}. */
    PLACES,
    /** Integers from 1 to 3. */
    STEPS
  }

  int rank() {
    return shape.size();
  }

  long count(Map<String, Integer> sizes) {
    long count = 1;
    for (Extent extent : shape) {
      count *= extent.at(sizes);
    }
    return count;
  }

  long bytes(Map<String, Integer> sizes) {
    return count(sizes) * type.bytes;
  }

  boolean hasShape(List<Extent> other) {
    return shape.stream()
        .map(Extent::text)
        .toList()
        .equals(other.stream().map(Extent::text).toList());
  }
}
