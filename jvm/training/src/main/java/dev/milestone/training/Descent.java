package dev.milestone.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import ai.djl.training.optimizer.Optimizer;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/** Adam on some layers for a known number of steps, with a running average of their weights. */
public final class Descent {
  /**
   * How fast to descend.
   *
   * @param rate the learning rate at each share of the way
   */
  public record Pace(DoubleUnaryOperator rate, float weightDecay) {
    /** Warms up, then falls in a line to a tenth. */
    public static Pace linear(double peak, float weightDecay) {
      return new Pace(
          progress -> peak * Math.min(progress / 0.03, 1 - 0.9 * progress), weightDecay);
    }

    /** The paper's: it gives no rate of decay, so this one ends at a hundredth. */
    public static Pace exponential(double first) {
      return new Pace(progress -> first * Math.pow(0.01, progress), 0);
    }
  }

  private static final int AVERAGING_PERIOD = 8;

  private final NDManager manager;
  private final int steps;
  private final Optimizer optimizer;
  private final Weights online;
  private final Weights averaged;
  private int step;

  public Descent(
      NDManager manager,
      List<Layer> layers,
      Map<String, float[]> earlier,
      long seed,
      int steps,
      Pace pace) {
    this.manager = manager;
    this.steps = steps;
    online = new Weights(manager, layers, seed, true, earlier);
    averaged = new Weights(manager, layers, seed, false, earlier);
    optimizer =
        Optimizer.adamW()
            .optLearningRateTracker(
                (parameter, count) -> (float) pace.rate.applyAsDouble((double) count / steps))
            .optWeightDecays(pace.weightDecay)
            .build();
  }

  /** Adds a loss's gradients to those of the next step. */
  public void accumulate(Function<TorchAlgebra, NDArray> loss) {
    try (NDManager scope = manager.newSubManager();
        GradientCollector gradients = manager.getEngine().newGradientCollector()) {
      gradients.backward(loss.apply(new TorchAlgebra(scope, online, true)));
    }
  }

  public void step() {
    online.descend(optimizer);
    if ((steps - 1 - step) % AVERAGING_PERIOD == 0) {
      // Averages over about the last fifth of the steps so far.
      averaged.approach(online, Math.min(1, 5f * AVERAGING_PERIOD / (step + 1)));
    }
    step++;
  }

  /** Runs a network without learning. */
  public float[] compute(Weights weights, Function<TorchAlgebra, NDArray> network) {
    try (NDManager scope = manager.newSubManager()) {
      return network.apply(new TorchAlgebra(scope, weights, false)).toFloatArray();
    }
  }

  public Weights online() {
    return online;
  }

  public Weights averaged() {
    return averaged;
  }
}
