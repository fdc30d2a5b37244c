package dev.milestone.training.forecast;

import dev.milestone.training.OnnxAlgebra;
import java.util.HashSet;
import java.util.Set;

/** A network's inputs, under the names that a {@link dev.milestone.inference.Feed} takes. */
interface Inputs<T, N> {
  T matrix(String name, int width);

  /** An averaging of the rows of the named matrix. */
  N averaging(String name, String of);

  /** Declares each input of an export when it is first asked for. */
  static Inputs<String, String> declaredIn(OnnxAlgebra onnx) {
    Set<String> declared = new HashSet<>();
    return new Inputs<>() {
      @Override
      public String matrix(String name, int width) {
        return declared.add(name) ? onnx.input(name, width) : name;
      }

      @Override
      public String averaging(String name, String of) {
        return declared.add(name) ? onnx.neighbours(name) : name;
      }
    };
  }
}
