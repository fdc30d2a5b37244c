package dev.milestone.training;

import dev.milestone.inference.Embeddings;
import dev.milestone.inference.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Plays a batch of functions against their labels, and works out the Q-learning target of every
 * action in every state met. The labels hold each recipe's bytes, so no action needs sampling.
 */
final class Episodes {
  /** The target network. */
  interface Values {
    /** The value of each function recipe, for each row of the two matrices. */
    float[] of(float[] embeddings, float[] histories);
  }

  /** A function of the batch, part of the way through an episode. */
  record State(int function, History history) {}

  private static final float DISCOUNT = 0.3f;
  private static final float EXPLORATION = 0.25f;
  private static final int EPISODES_PER_FUNCTION = 1;

  /** One function in this many also makes the blind choice of effort=fast. */
  private static final int BLIND_PERIOD = 2;

  /** A rare huge gain would otherwise teach more than all the common ones. */
  private static final float LARGEST_REWARD = 4f;

  private final List<Example> batch;
  private final float[] embeddings;
  private final Values network;
  private final int recipes;
  private final List<State> states = new ArrayList<>();

  Episodes(List<Example> batch, float[] embeddings, int recipes, Values network, Random random) {
    this.batch = batch;
    this.embeddings = embeddings;
    this.recipes = recipes;
    this.network = network;
    List<State> round = new ArrayList<>();
    for (int episode = 0; episode < EPISODES_PER_FUNCTION * batch.size(); episode++) {
      int function = episode % batch.size();
      int rounds = 1 + random.nextInt(Math.min(History.HORIZON, recipes));
      round.add(new State(function, History.start(batch.get(function).stockBytes(), rounds)));
    }
    for (int function = 0; function < batch.size(); function += BLIND_PERIOD) {
      round.add(new State(function, History.blind(batch.get(function).stockBytes())));
    }
    while (!round.isEmpty()) {
      states.addAll(round);
      round =
          play(round.stream().filter(state -> state.history().roundsLeft() > 1).toList(), random);
    }
  }

  List<State> states() {
    return states;
  }

  /** The histories of the states, a row each. */
  float[] histories() {
    return histories(states);
  }

  /** A row per state: each untried recipe's reward, plus the discounted value of what follows. */
  float[] targets() {
    float[] targets = new float[states.size() * recipes];
    List<State> successors = new ArrayList<>();
    List<Integer> cells = new ArrayList<>();
    for (int row = 0; row < states.size(); row++) {
      State state = states.get(row);
      for (int recipe = 0; recipe < recipes; recipe++) {
        float reward = state.history().reward(batch.get(state.function()).bytes(recipe));
        targets[row * recipes + recipe] =
            Math.max(-LARGEST_REWARD, Math.min(reward, LARGEST_REWARD));
        if (state.history().roundsLeft() > 1 && !state.history().hasTried(recipe)) {
          successors.add(after(state, recipe));
          cells.add(row * recipes + recipe);
        }
      }
    }
    float[] values = values(successors);
    for (int row = 0; row < successors.size(); row++) {
      int best = successors.get(row).history().bestUntried(values, row, recipes);
      targets[cells.get(row)] += DISCOUNT * values[row * recipes + best];
    }
    return targets;
  }

  private List<State> play(List<State> round, Random random) {
    float[] values = values(round);
    List<State> next = new ArrayList<>();
    for (int row = 0; row < round.size(); row++) {
      History history = round.get(row).history();
      int recipe = random.nextInt(recipes);
      if (random.nextFloat() >= EXPLORATION || history.hasTried(recipe)) {
        recipe = history.bestUntried(values, row, recipes);
      }
      next.add(after(round.get(row), recipe));
    }
    return next;
  }

  private State after(State state, int recipe) {
    int bytes = batch.get(state.function()).bytes(recipe);
    return new State(state.function(), state.history().after(recipe, bytes));
  }

  private float[] values(List<State> rows) {
    if (rows.isEmpty()) {
      return new float[0];
    }
    int width = Embeddings.WIDTH;
    float[] matrix = new float[rows.size() * width];
    for (int row = 0; row < rows.size(); row++) {
      System.arraycopy(embeddings, rows.get(row).function() * width, matrix, row * width, width);
    }
    return network.of(matrix, histories(rows));
  }

  private float[] histories(List<State> rows) {
    float[] matrix = new float[rows.size() * History.width(recipes)];
    for (int row = 0; row < rows.size(); row++) {
      rows.get(row).history().write(matrix, row, recipes);
    }
    return matrix;
  }
}
