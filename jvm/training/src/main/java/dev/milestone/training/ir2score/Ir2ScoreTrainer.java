package dev.milestone.training.ir2score;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.StateSequences;
import dev.milestone.training.Descent;
import dev.milestone.training.TorchAlgebra;
import dev.milestone.training.ir2score.Timings.Pair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Fits IR2Score to pairs of timed states. Each member ends as a running average of its weights. */
final class Ir2ScoreTrainer {
  private static final int BATCH_PAIRS = 64;
  private static final int EPOCHS = 18;

  /** Bounds the time that a member takes, however many labels there are. */
  private static final int MOST_STEPS = 2200;

  private static final int SCALING_PAIRS = 2000;
  private static final Descent.Pace PACE = Descent.Pace.linear(0.005, 0.1f);

  private final FeatureSource source;
  private final List<Timings> functions;
  private final Random random;
  private final Ensemble ensemble;
  private final int steps;
  private final List<Descent> descents = new ArrayList<>();

  /** Takes functions with at least one pair among them, and an earlier model's weights or none. */
  Ir2ScoreTrainer(
      NDManager manager,
      FeatureSource source,
      List<Timings> functions,
      long seed,
      Map<String, float[]> earlier) {
    this.source = source;
    this.functions = functions;
    random = new Random(seed);
    List<Pair> pairs = drawEpoch();
    StateSequences sample = sequences(pairs.subList(0, Math.min(pairs.size(), SCALING_PAIRS)));
    ensemble = new Ensemble(source, sample);
    steps = Math.min(MOST_STEPS, EPOCHS * (1 + (pairs.size() - 1) / BATCH_PAIRS));
    for (Transformer member : ensemble.members) {
      descents.add(new Descent(manager, member.layers(), earlier, random.nextLong(), steps, PACE));
    }
  }

  void train() {
    for (int member = 0; member < descents.size(); member++) {
      train(ensemble.members.get(member), descents.get(member));
    }
  }

  private void train(Transformer member, Descent descent) {
    List<Pair> waiting = new ArrayList<>();
    for (int step = 0; step < steps; step++) {
      while (waiting.size() < BATCH_PAIRS) {
        waiting.addAll(0, drawEpoch());
      }
      List<Pair> batch = waiting.subList(waiting.size() - BATCH_PAIRS, waiting.size());
      descent.accumulate(
          torch -> WeightedLoss.of(torch, logarithms(member, torch, sequences(batch)), batch));
      descent.step();
      batch.clear();
    }
  }

  byte[] toOnnx() {
    Map<String, float[]> weights = new HashMap<>();
    descents.forEach(descent -> weights.putAll(descent.averaged().toFloats()));
    return ensemble.toOnnx(weights);
  }

  /** What a member of the exported network should answer. */
  float[] logarithms(int member, StateSequences sequences) {
    Descent descent = descents.get(member);
    return descent.compute(
        descent.averaged(), torch -> logarithms(ensemble.members.get(member), torch, sequences));
  }

  private NDArray logarithms(Transformer member, TorchAlgebra torch, StateSequences sequences) {
    return member.logarithms(
        torch,
        ensemble.inputs(torch, part -> torch.matrix(sequences.matrix(part), part.width(source))));
  }

  private List<Pair> drawEpoch() {
    List<Pair> pairs = new ArrayList<>();
    functions.forEach(function -> pairs.addAll(function.draw(random)));
    Collections.shuffle(pairs, random);
    return pairs;
  }

  private StateSequences sequences(List<Pair> pairs) {
    StateSequences sequences = new StateSequences(source, pairs.size());
    for (int row = 0; row < pairs.size(); row++) {
      Pair pair = pairs.get(row);
      sequences.set(row, pair.function().input(), pair.base().tokens(), pair.candidate().tokens());
    }
    return sequences;
  }
}
