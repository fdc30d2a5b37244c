package dev.milestone.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDManager;
import ai.djl.training.GradientCollector;
import ai.djl.training.optimizer.Optimizer;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.GraphBatch;
import dev.milestone.inference.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
  private static final int AVERAGING_PERIOD = 8;

  private final NDManager manager;
  private final Networks networks;
  private final int recipes;
  private final int predictions;
  private final Random random;
  private final Weights online;
  private final Weights averaged;

  DqnTrainer(NDManager manager, Networks networks, RecipeBook book, long seed) {
    this.manager = manager;
    this.networks = networks;
    recipes = book.functionRecipes().size();
    predictions = Example.predictions(recipes, book.moduleRecipes().size());
    random = new Random(seed);
    online = new Weights(manager, networks.layers(), seed, true);
    averaged = new Weights(manager, networks.layers(), seed, false);
  }

  /** Trains, calling back after each epoch, and returns the averaged weights. */
  Weights train(List<Example> examples, int epochs, Runnable afterEpoch) {
    int batches = (examples.size() + BATCH_FUNCTIONS - 1) / BATCH_FUNCTIONS;
    int steps = epochs * batches;
    Optimizer optimizer =
        Optimizer.adamW()
            .optLearningRateTracker((parameter, step) -> learningRate((float) step / steps))
            .optWeightDecays(WEIGHT_DECAY)
            .build();
    List<Example> order = new ArrayList<>(examples);
    for (int step = 0; step < steps; step++) {
      int first = step % batches * BATCH_FUNCTIONS;
      if (first == 0) {
        Collections.shuffle(order, random);
      }
      accumulateGradients(
          order.subList(first, Math.min(first + BATCH_FUNCTIONS, order.size())),
          (float) step / steps);
      online.descend(optimizer);
      if ((steps - 1 - step) % AVERAGING_PERIOD == 0) {
        // Averages over about the last fifth of the steps so far.
        averaged.approach(online, Math.min(1, 5f * AVERAGING_PERIOD / (step + 1)));
      }
      if ((step + 1) % batches == 0) {
        afterEpoch.run();
      }
    }
    return averaged;
  }

  /** Warms up, then falls in a line to a tenth. */
  private float learningRate(float progress) {
    return LEARNING_RATE * Math.min(progress / 0.03f, 1 - 0.9f * progress);
  }

  private void accumulateGradients(List<Example> batch, float progress) {
    try (NDManager step = manager.newSubManager();
        GradientCollector gradients = manager.getEngine().newGradientCollector()) {
      TorchAlgebra torch = new TorchAlgebra(step, online, true);
      NDArray embeddings = networks.embed(torch, torch.inputs(windows(batch)));
      Episodes episodes =
          new Episodes(batch, embeddings.toFloatArray(), recipes, this::targetValues, random);
      Loss loss = new Loss(torch, networks, batch, embeddings);
      float choiceShare = Math.max(0, Math.min((progress - 0.1f) / 0.4f, 1));
      gradients.backward(
          loss.ofValues(episodes, recipes, choiceShare).add(loss.ofPredictions(predictions)));
    }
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

  private float[] targetValues(float[] embeddings, float[] histories) {
    try (NDManager scope = manager.newSubManager()) {
      TorchAlgebra torch = new TorchAlgebra(scope, averaged, false);
      return networks
          .values(
              torch,
              torch.matrix(embeddings, Embeddings.WIDTH),
              torch.matrix(histories, History.width(recipes)))
          .toFloatArray();
    }
  }
}
