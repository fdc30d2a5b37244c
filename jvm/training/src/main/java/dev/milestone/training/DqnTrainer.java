package dev.milestone.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.GraphBatch;
import dev.milestone.inference.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Deep Q-learning of the policy (RLMOE), end to end through the graph network, with the predictor's
 * loss (GNNPP) beside it. A running average of the weights is both the target network and the
 * result.
 */
final class DqnTrainer {
  private static final int BATCH_FUNCTIONS = 64;

  /** A larger function is seen through a window of this many nodes, placed anew each time. */
  private static final int WINDOW_NODES = 128;

  private static final float LEARNING_RATE = 0.004f;
  private static final float WEIGHT_DECAY = 0.1f;

  private final NDManager manager;
  private final Networks networks;
  private final int recipes;
  private final int predictions;
  private final Random random;
  private final long seed;

  DqnTrainer(NDManager manager, Networks networks, RecipeBook book, long seed) {
    this.manager = manager;
    this.networks = networks;
    recipes = book.functionRecipes().size();
    predictions = Example.predictions(recipes, book.moduleRecipes().size());
    random = new Random(seed);
    this.seed = seed;
  }

  /** Trains, calling back after each epoch, and returns the averaged weights. */
  Weights train(List<Example> examples, int epochs, Runnable afterEpoch) {
    int batches = (examples.size() + BATCH_FUNCTIONS - 1) / BATCH_FUNCTIONS;
    int steps = epochs * batches;
    Descent.Pace pace = new Descent.Pace(progress -> learningRate((float) progress), WEIGHT_DECAY);
    Descent descent = new Descent(manager, networks.layers(), Map.of(), seed, steps, pace);
    List<Example> order = new ArrayList<>(examples);
    for (int step = 0; step < steps; step++) {
      int first = step % batches * BATCH_FUNCTIONS;
      if (first == 0) {
        Collections.shuffle(order, random);
      }
      List<Example> batch = order.subList(first, Math.min(first + BATCH_FUNCTIONS, order.size()));
      float progress = (float) step / steps;
      descent.accumulate(torch -> loss(torch, descent, batch, progress));
      descent.step();
      if ((step + 1) % batches == 0) {
        afterEpoch.run();
      }
    }
    return descent.averaged();
  }

  /** {@link Descent.Pace#linear} in single precision, in which the shipped models were trained. */
  private static float learningRate(float progress) {
    return LEARNING_RATE * Math.min(progress / 0.03f, 1 - 0.9f * progress);
  }

  private NDArray loss(TorchAlgebra torch, Descent descent, List<Example> batch, float progress) {
    NDArray embeddings = networks.embed(torch, torch.inputs(windows(batch)));
    Episodes episodes =
        new Episodes(
            batch,
            embeddings.toFloatArray(),
            recipes,
            (rows, histories) -> targetValues(descent, rows, histories),
            random);
    Loss loss = new Loss(torch, networks, batch, embeddings);
    float choiceShare = Math.max(0, Math.min((progress - 0.1f) / 0.4f, 1));
    return loss.ofValues(episodes, recipes, choiceShare).add(loss.ofPredictions(predictions));
  }

  private GraphBatch windows(List<Example> examples) {
    GraphBatch batch = new GraphBatch();
    for (Example example : examples) {
      int nodes = example.function().nodes();
      int start = random.nextInt(Math.max(nodes - WINDOW_NODES, 0) + 1);
      batch.add(example.function(), start, Math.min(start + WINDOW_NODES, nodes));
    }
    return batch;
  }

  private float[] targetValues(Descent descent, float[] embeddings, float[] histories) {
    return descent.compute(
        descent.averaged(),
        torch ->
            networks.values(
                torch,
                torch.matrix(embeddings, Embeddings.WIDTH),
                torch.matrix(histories, History.width(recipes))));
  }
}
