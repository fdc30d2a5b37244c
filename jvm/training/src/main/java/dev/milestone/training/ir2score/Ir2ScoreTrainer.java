package dev.milestone.training.ir2score;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.inference.forecast.StateSequences;
import dev.milestone.inference.forecast.StateSequences.Part;
import dev.milestone.training.Descent;
import dev.milestone.training.TorchAlgebra;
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
  private static final Descent.Pace PACE = Descent.Pace.linear(0.003, 0.1f);

  private final List<Timings> functions;
  private final Random random;
  private final Transformer network;
  private final int steps;
  private final Descent descent;

  /** Takes functions with at least one pair among them, and an earlier model's weights or none. */
  Ir2ScoreTrainer(
      NDManager manager, List<Timings> functions, long seed, Map<String, float[]> earlier) {
    this.functions = functions;
    random = new Random(seed);
    List<Pair> pairs = drawEpoch();
    StateSequences sample = sequences(pairs.subList(0, Math.min(pairs.size(), SCALING_PAIRS)));
    network =
        new Transformer(
            Arrays.stream(Part.values())
                .map(part -> ColumnScaling.of(part, sample, earlier))
                .toList());
    steps = Math.min(MOST_STEPS, EPOCHS * (1 + (pairs.size() - 1) / BATCH_PAIRS));
    descent = new Descent(manager, network.layers(), earlier, seed, steps, PACE);
  }

  void train() {
    List<Pair> waiting = new ArrayList<>();
    for (int step = 0; step < steps; step++) {
      while (waiting.size() < BATCH_PAIRS) {
        waiting.addAll(0, drawEpoch());
      }
      List<Pair> batch = waiting.subList(waiting.size() - BATCH_PAIRS, waiting.size());
      descent.accumulate(
          torch -> WeightedLoss.of(torch, logarithms(torch, sequences(batch)), batch));
      descent.step();
      batch.clear();
    }
  }

  byte[] toOnnx() {
    return network.toOnnx(descent.averaged().toFloats());
  }

  /** What the exported network should answer. */
  float[] logarithms(StateSequences sequences) {
    return descent.compute(descent.averaged(), torch -> logarithms(torch, sequences));
  }

  private NDArray logarithms(TorchAlgebra torch, StateSequences sequences) {
    return network.logarithms(torch, part -> torch.matrix(sequences.matrix(part), part.width));
  }

  private List<Pair> drawEpoch() {
    List<Pair> pairs = new ArrayList<>();
    functions.forEach(function -> pairs.addAll(function.draw(random)));
    Collections.shuffle(pairs, random);
    return pairs;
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
