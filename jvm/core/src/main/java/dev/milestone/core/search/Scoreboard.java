package dev.milestone.core.search;

import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.List;

/** What each function of a module measured under stock, and under each round's recipe. */
public final class Scoreboard {
  /** The bytes of a function whose recipe failed, or broke a limit such as the stack's. */
  public static final int REJECTED = Integer.MAX_VALUE;

  private final int[] stockBytes;
  private final int plannedRounds;
  private final List<List<Recipe>> recipes = new ArrayList<>();
  private final List<int[]> bytes = new ArrayList<>();

  public Scoreboard(int[] stockBytes, int plannedRounds) {
    this.stockBytes = stockBytes.clone();
    this.plannedRounds = plannedRounds;
  }

  /** Records a round: for each function, the recipe tried and the bytes it gave. */
  public void add(List<Recipe> tried, int[] measured) {
    recipes.add(List.copyOf(tried));
    bytes.add(measured.clone());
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

  public int stockBytes(int function) {
    return stockBytes[function];
  }

  public Recipe recipe(int round, int function) {
    return recipes.get(round).get(function);
  }

  public int bytes(int round, int function) {
    return bytes.get(round)[function];
  }

  /** The recipe that gave the fewest bytes. Stock, then the earliest round, wins a tie. */
  public Recipe bestRecipe(int function) {
    int best = bestRound(function);
    return best < 0 ? Recipe.STOCK : recipe(best, function);
  }

  public int bestBytes(int function) {
    int best = bestRound(function);
    return best < 0 ? stockBytes[function] : bytes(best, function);
  }

  private int bestRound(int function) {
    int best = -1;
    int fewest = stockBytes[function];
    for (int round = 0; round < rounds(); round++) {
      if (bytes(round, function) < fewest) {
        best = round;
        fewest = bytes(round, function);
      }
    }
    return best;
  }
}
