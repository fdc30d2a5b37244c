package dev.milestone.inference;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Proposer;
import dev.milestone.core.search.Scoreboard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each function the untried recipe that the Q-network values most. A function that cannot be
 * tuned, or has tried the whole book, gets stock.
 */
final class PolicyProposer implements Proposer {
  private static final int BATCH_FUNCTIONS = 1024;

  private record Choice(int function, Recipe recipe, float value) {}

  private final Policy policy;
  private final Embeddings embeddings;
  private final List<Recipe> recipes;
  private final Map<Recipe, Integer> indices = new HashMap<>();

  PolicyProposer(Policy policy, Embeddings embeddings) {
    this.policy = policy;
    this.embeddings = embeddings;
    recipes = policy.book().functionRecipes();
    for (int index = 0; index < recipes.size(); index++) {
      indices.put(recipes.get(index), index);
    }
  }

  @Override
  public List<Recipe> functionRecipes(Scoreboard board) {
    return propose(board, false);
  }

  /** The recipe of the highest expected gain, losses included; stock where none is above zero. */
  @Override
  public List<Recipe> firstChoices(Scoreboard board) {
    return propose(board, true);
  }

  /** In bytes, the highest value of any recipe. */
  @Override
  public float[] expectedBytes(Scoreboard board) {
    float[] bytes = new float[board.functions()];
    for (Choice choice : choose(board, false)) {
      bytes[choice.function()] =
          Math.max(0, choice.value()) * History.unit(board.stockBytes(choice.function()));
    }
    return bytes;
  }

  private List<Recipe> propose(Scoreboard board, boolean blind) {
    List<Recipe> proposals = new ArrayList<>(Collections.nCopies(board.functions(), Recipe.STOCK));
    for (Choice choice : choose(board, blind)) {
      if (!blind || choice.value() > 0) {
        proposals.set(choice.function(), choice.recipe());
      }
    }
    return proposals;
  }

  private List<Choice> choose(Scoreboard board, boolean blind) {
    if (board.functions() != embeddings.functions()) {
      throw new IllegalArgumentException(
          "a scoreboard of "
              + board.functions()
              + " functions for "
              + embeddings.functions()
              + " embeddings");
    }
    List<Choice> choices = new ArrayList<>();
    for (int first = 0; first < board.functions(); first += BATCH_FUNCTIONS) {
      chooseBatch(board, blind, first, choices);
    }
    return choices;
  }

  private void chooseBatch(Scoreboard board, boolean blind, int first, List<Choice> choices) {
    int count = Math.min(BATCH_FUNCTIONS, board.functions() - first);
    History[] histories = new History[count];
    float[] historyRows = new float[count * History.width(recipes.size())];
    float[] embeddingRows = new float[count * Embeddings.WIDTH];
    for (int row = 0; row < count; row++) {
      if (board.stockBytes(first + row) > 0) {
        histories[row] =
            blind ? History.blind(board.stockBytes(first + row)) : history(board, first + row);
        histories[row].write(historyRows, row, recipes.size());
        System.arraycopy(
            embeddings.of(first + row), 0, embeddingRows, row * Embeddings.WIDTH, Embeddings.WIDTH);
      }
    }
    float[] values = policy.functionValues(embeddingRows, historyRows);
    for (int row = 0; row < count; row++) {
      int best =
          histories[row] == null
              ? History.FOREIGN
              : histories[row].bestUntried(values, row, recipes.size());
      if (best != History.FOREIGN) {
        choices.add(
            new Choice(first + row, recipes.get(best), values[row * recipes.size() + best]));
      }
    }
  }

  private History history(Scoreboard board, int function) {
    History history =
        History.start(board.stockBytes(function), board.rounds() + Math.max(1, board.roundsLeft()));
    for (int round = 0; round < board.rounds(); round++) {
      int recipe = indices.getOrDefault(board.recipe(round, function), History.FOREIGN);
      history = history.after(recipe, board.bytes(round, function));
    }
    return history;
  }

  @Override
  public Recipe moduleRecipe() {
    if (embeddings.functions() == 0) {
      return Recipe.STOCK;
    }
    float[] values = policy.moduleValues(embeddings.pooled());
    int best = 0;
    for (int recipe = 1; recipe < values.length; recipe++) {
      best = values[recipe] > values[best] ? recipe : best;
    }
    return policy.book().moduleRecipes().get(best);
  }
}
