package dev.milestone.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.training.optimizer.Optimizer;
import dev.milestone.core.MilestoneException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** The matrices and biases of some layers, as DJL arrays that live as long as their manager. */
public final class Weights {
  private final Map<String, NDArray> arrays = new LinkedHashMap<>();

  /**
   * The same seed gives the same weights. Starts from earlier weights in every layer that they hold
   * under the same name and size.
   */
  public Weights(
      NDManager manager,
      List<Layer> layers,
      long seed,
      boolean trained,
      Map<String, float[]> earlier) {
    Random random = new Random(seed);
    for (Layer layer : layers) {
      float[] matrix = new float[layer.outputs() * layer.inputs()];
      for (int index = 0; index < matrix.length; index++) {
        matrix[index] = (float) ((2 * random.nextDouble() - 1) / Math.sqrt(layer.inputs()));
      }
      float[] bias = new float[layer.outputs()];
      float[] earlierMatrix = earlier.getOrDefault(layer.matrix(), new float[0]);
      float[] earlierBias = earlier.getOrDefault(layer.bias(), new float[0]);
      if (earlierMatrix.length == matrix.length && earlierBias.length == bias.length) {
        matrix = earlierMatrix;
        bias = earlierBias;
      }
      arrays.put(
          layer.matrix(), manager.create(matrix, new Shape(layer.outputs(), layer.inputs())));
      arrays.put(layer.bias(), manager.create(bias));
    }
    arrays.values().forEach(array -> array.setRequiresGradient(trained));
  }

  public NDArray get(String name) {
    return Objects.requireNonNull(arrays.get(name), name);
  }

  /** Takes a step down the gradients, and clears them. */
  public void descend(Optimizer optimizer) {
    arrays.forEach(
        (name, array) -> {
          try (NDArray gradient = array.getGradient()) {
            optimizer.update(name, array, gradient);
          }
        });
  }

  /** Moves this share of the way towards other weights of the same layers. */
  public void approach(Weights other, float share) {
    arrays.forEach(
        (name, array) -> {
          try (NDArray goal = other.get(name).stopGradient();
              NDArray step = goal.sub(array)) {
            array.addi(step.muli(share));
          }
        });
  }

  public Map<String, float[]> toFloats() {
    Map<String, float[]> floats = new LinkedHashMap<>();
    arrays.forEach((name, array) -> floats.put(name, array.toFloatArray()));
    for (float[] values : floats.values()) {
      for (float value : values) {
        if (!Float.isFinite(value)) {
          throw new MilestoneException(
              "training diverged, and nothing was written; try another --seed");
        }
      }
    }
    return floats;
  }
}
