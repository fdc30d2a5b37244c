package dev.milestone.training;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.Shape;
import dev.milestone.inference.History;
import dev.milestone.training.Episodes.State;
import java.util.List;

/** What a batch's gradients descend. Every term weights a function by its worth. */
record Loss(TorchAlgebra torch, Networks networks, List<Example> batch, NDArray embeddings) {
  private static final float PREDICTOR_WEIGHT = 2;
  private static final float CHOICE_WEIGHT = 1;

  /** Turns values into the odds of choosing: a lead of one over this is a factor of e. */
  private static final float SHARPNESS = 10;

  private static final float NEVER = -1000;

  /** The predictor's squared error (GNNPP). It shapes the embedding, and is not exported. */
  NDArray ofPredictions(int width) {
    float[] targets = new float[batch.size() * width];
    float[] worth = new float[batch.size()];
    for (int row = 0; row < batch.size(); row++) {
      batch.get(row).writePredictions(targets, row * width);
      worth[row] = batch.get(row).weight();
    }
    NDArray errors = networks.predict(torch, embeddings).sub(torch.matrix(targets, width));
    return torch.scaled(errors.square().mul(torch.matrix(worth, 1)).mean(), PREDICTOR_WEIGHT);
  }

  /**
   * The squared error of every untried action's value, less the return of a soft choice by those
   * values. The error alone spends the network on how large gains are, not on which is largest.
   *
   * @param choiceShare from 0 to 1; at full strength from the start, the choice locks onto noise
   */
  NDArray ofValues(Episodes episodes, int recipes, float choiceShare) {
    List<State> states = episodes.states();
    float[] owners = new float[states.size() * batch.size()];
    float[] worth = new float[states.size() * recipes];
    float[] barred = new float[worth.length];
    for (int row = 0; row < states.size(); row++) {
      State state = states.get(row);
      owners[row * batch.size() + state.function()] = 1;
      for (int recipe = 0; recipe < recipes; recipe++) {
        if (state.history().hasTried(recipe)) {
          barred[row * recipes + recipe] = NEVER;
        } else {
          worth[row * recipes + recipe] = batch.get(state.function()).weight();
        }
      }
    }
    NDArray values =
        networks.values(
            torch,
            torch.matrix(owners, batch.size()).matMul(embeddings),
            torch.matrix(episodes.histories(), History.width(recipes)));
    NDArray targets = torch.matrix(episodes.targets(), recipes);
    NDArray weights = torch.matrix(worth, recipes);
    NDArray error = values.sub(targets).square().mul(weights).mean();

    // The last column is stock, which is worth nothing and always on offer.
    NDArray stock = torch.manager().zeros(new Shape(states.size(), 1));
    NDArray odds =
        torch.scaled(values, SHARPNESS).add(torch.matrix(barred, recipes)).concat(stock, 1);
    NDArray returns = odds.softmax(1).mul(targets.mul(weights).concat(stock, 1)).sum();
    return error.sub(torch.scaled(returns, choiceShare * CHOICE_WEIGHT / states.size()));
  }
}
