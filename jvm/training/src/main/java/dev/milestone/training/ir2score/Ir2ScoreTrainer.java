package dev.milestone.training.ir2score;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import ai.djl.training.optimizer.Optimizer;
import dev.milestone.inference.forecast.StateSequences;
import dev.milestone.inference.forecast.StateSequences.Part;
import dev.milestone.training.TorchAlgebra;
import dev.milestone.training.Weights;
import dev.milestone.training.ir2score.Timings.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Fits IR2Score to pairs of timed states. The result is a running average of the weights. */
final class Ir2ScoreTrainer {
  private static final int BATCH_PAIRS = 64;
  private static final int EPOCHS = 30;

  /** Bounds the time that training takes, however many labels there are. */
  private static final int MOST_STEPS = 4000;

  private static final int SCALING_PAIRS = 2000;
  private static final float LEARNING_RATE = 0.003f;
  private static final float WEIGHT_DECAY = 0.1f;
  private static final int AVERAGING_PERIOD = 8;

  private final NDManager manager;
  private final List<Timings> functions;
  private final Random random;
  private final Transformer network;
  private final Weights online;
  private final Weights averaged;

  /** Takes functions with at least one pair among them, and an earlier model's weights or none. */
  Ir2ScoreTrainer(
      NDManager manager, List<Timings> functions, long seed, Map<String, float[]> earlier) {
    this.manager = manager;
    this.functions = functions;
    random = new Random(seed);
    List<Pair> pairs = drawEpoch();
    StateSequences sample = sequences(pairs.subList(0, Math.min(pairs.size(), SCALING_PAIRS)));
    network =
        new Transformer(
            Arrays.stream(Part.values())
                .map(part -> ColumnScaling.of(part, sample, earlier))
                .toList());
    online = new Weights(manager, network.layers(), seed, true, earlier);
    averaged = new Weights(manager, network.layers(), seed, false, earlier);
  }

  void train() {
    int steps = Math.min(MOST_STEPS, EPOCHS * (1 + (drawEpoch().size() - 1) / BATCH_PAIRS));
    Optimizer optimizer =
        Optimizer.adamW()
            .optLearningRateTracker((parameter, step) -> learningRate((float) step / steps))
            .optWeightDecays(WEIGHT_DECAY)
            .build();
    List<Pair> waiting = new ArrayList<>();
    for (int step = 0; step < steps; step++) {
      while (waiting.size() < BATCH_PAIRS) {
        waiting.addAll(0, drawEpoch());
      }
      List<Pair> batch = waiting.subList(waiting.size() - BATCH_PAIRS, waiting.size());
      accumulateGradients(batch);
      batch.clear();
      online.descend(optimizer);
      if ((steps - 1 - step) % AVERAGING_PERIOD == 0) {
        averaged.approach(online, Math.min(1, 5f * AVERAGING_PERIOD / (step + 1)));
      }
    }
  }

  byte[] toOnnx() {
    return network.toOnnx(averaged.toFloats());
  }

  /** What the exported network should answer. */
  float[] logarithms(StateSequences sequences) {
    try (NDManager scope = manager.newSubManager()) {
      return logarithms(new TorchAlgebra(scope, averaged, false), sequences).toFloatArray();
    }
  }

  private NDArray logarithms(TorchAlgebra torch, StateSequences sequences) {
    return network.logarithms(torch, part -> torch.matrix(sequences.matrix(part), part.width));
  }

  /** Warms up, then falls in a line to a tenth. */
  private static float learningRate(float progress) {
    return LEARNING_RATE * Math.min(progress / 0.03f, 1 - 0.9f * progress);
  }

  private List<Pair> drawEpoch() {
    List<Pair> pairs = new ArrayList<>();
    functions.forEach(function -> pairs.addAll(function.draw(random)));
    Collections.shuffle(pairs, random);
    return pairs;
  }

  private void accumulateGradients(List<Pair> batch) {
    try (NDManager step = manager.newSubManager();
        GradientCollector gradients = manager.getEngine().newGradientCollector()) {
      TorchAlgebra torch = new TorchAlgebra(step, online, true);
      gradients.backward(WeightedLoss.of(torch, logarithms(torch, sequences(batch)), batch));
    }
  }

  private static StateSequences sequences(List<Pair> pairs) {
    StateSequences sequences = new StateSequences(pairs.size());
    for (int row = 0; row < pairs.size(); row++) {
      Pair pair = pairs.get(row);
      sequences.set(row, pair.function().input(), pair.base().tokens(), pair.candidate().tokens());
    }
    return sequences;
  }
}
