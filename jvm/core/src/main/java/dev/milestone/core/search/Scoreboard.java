package dev.milestone.core.search;

import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What each function of a module measured at the start, and under each round's recipe. */
public final class Scoreboard {
  /** The bytes of a function whose recipe failed, or broke a limit such as the stack's. */
  public static final int REJECTED = Integer.MAX_VALUE;

  private final int[] stockBytes;
  private final int plannedRounds;
  private final List<List<Recipe>> recipes = new ArrayList<>();
  private final List<int[]> bytes = new ArrayList<>();
  private final List<Recipe> bestRecipes;
  private final int[] bestBytes;

  /** For a search that starts with no recipes. */
  public Scoreboard(int[] stockBytes, int plannedRounds) {
    this(Collections.nCopies(stockBytes.length, Recipe.STOCK), stockBytes, plannedRounds);
  }

  Scoreboard(List<Recipe> first, int[] firstBytes, int plannedRounds) {
    stockBytes = firstBytes.clone();
    this.plannedRounds = plannedRounds;
    bestRecipes = new ArrayList<>(first);
    bestBytes = firstBytes.clone();
  }

  /** Records a round: for each function, the recipe tried and the bytes it gave. */
  public void add(List<Recipe> tried, int[] measured) {
    recipes.add(List.copyOf(tried));
    bytes.add(measured.clone());
    for (int function = 0; function < bestBytes.length; function++) {
      if (measured[function] < bestBytes[function]) {
        bestBytes[function] = measured[function];
        bestRecipes.set(function, tried.get(function));
      }
    }
  }

  /** Frees the rounds so far, for a proposer that will not ask for them again. The best stay. */
  void forgetRounds() {
    Collections.fill(recipes, List.of());
    Collections.fill(bytes, new int[0]);
  }

  public int functions() {
    return stockBytes.length;
  }

  public int rounds() {
    return recipes.size();
  }

  /** The rounds still to come, the next one included. */
  public int roundsLeft() {
    return plannedRounds - rounds();
  }

  /** The function's bytes at the start. */
  public int stockBytes(int function) {
    return stockBytes[function];
  }

  public Recipe recipe(int round, int function) {
    return recipes.get(round).get(function);
  }

  public int bytes(int round, int function) {
    return bytes.get(round)[function];
  }

  /** The recipe that gave the fewest bytes. The start, then the earliest round, wins a tie. */
  public Recipe bestRecipe(int function) {
    return bestRecipes.get(function);
  }

  public int bestBytes(int function) {
    return bestBytes[function];
  }
}
