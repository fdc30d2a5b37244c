package dev.milestone.inference;

import dev.milestone.core.search.Scoreboard;
import java.util.Arrays;

/**
 * What the rounds so far have shown of one function: the policy's state, beside the embedding.
 * Immutable. Recipes are indices into the book.
 */
public final class History {
  /** The policy tells this many rounds apart, and treats a longer way to go as this one. */
  public static final int HORIZON = 4;

  /** Stands for a recipe that the book lacks, which counts only towards the best bytes. */
  public static final int FOREIGN = -1;

  private static final int COLUMNS_PER_RECIPE = 3;

  private final int stockBytes;
  private final float unit;
  private final int bestBytes;
  private final int roundsLeft;
  private final int[] recipes;
  private final float[] gains;

  private History(
      int stockBytes, float unit, int bestBytes, int roundsLeft, int[] recipes, float[] gains) {
    this.stockBytes = stockBytes;
    this.unit = unit;
    this.bestBytes = bestBytes;
    this.roundsLeft = roundsLeft;
    this.recipes = recipes;
    this.gains = gains;
  }

  public static History start(int stockBytes, int rounds) {
    return new History(stockBytes, unit(stockBytes), stockBytes, rounds, new int[0], new float[0]);
  }

  /** The state before a choice that stands whatever it measures, so that a loss counts too. */
  public static History blind(int stockBytes) {
    return start(stockBytes, 0);
  }

  /**
   * The bytes in which a function's gains are counted. Gains grow more slowly than functions do,
   * and in this unit they spread about alike at every size.
   */
  public static float unit(int stockBytes) {
    return (float) (0.1 * Math.sqrt(stockBytes * Math.sqrt(stockBytes)));
  }

  /** The length of what {@link #write} writes, for a book of this many function recipes. */
  public static int width(int recipes) {
    return COLUMNS_PER_RECIPE * recipes + HORIZON + 3;
  }

  /** The history after one more round. */
  public History after(int recipe, int bytes) {
    int[] tried = Arrays.copyOf(recipes, recipes.length + 1);
    float[] gained = Arrays.copyOf(gains, tried.length);
    tried[recipes.length] = recipe;
    gained[recipes.length] = gain(bytes);
    return new History(stockBytes, unit, Math.min(bestBytes, bytes), roundsLeft - 1, tried, gained);
  }

  /** What these bytes gain over stock, in units. A rejection counts as a loss of one. */
  public float gain(int bytes) {
    return bytes == Scoreboard.REJECTED ? -1 : (stockBytes - bytes) / unit;
  }

  /** The fall in the bytes that will be kept, in units, if the next recipe measures these. */
  public float reward(int bytes) {
    if (roundsLeft == 0) {
      return gain(bytes);
    }
    return bytes < bestBytes ? (bestBytes - bytes) / unit : 0;
  }

  public int roundsLeft() {
    return roundsLeft;
  }

  public boolean hasTried(int recipe) {
    for (int tried : recipes) {
      if (tried == recipe) {
        return true;
      }
    }
    return false;
  }

  /** The untried recipe of the highest value in a row, the earliest on a tie; or FOREIGN. */
  public int bestUntried(float[] values, int row, int bookSize) {
    int best = FOREIGN;
    int start = row * bookSize;
    for (int recipe = 0; recipe < bookSize; recipe++) {
      if ((best == FOREIGN || values[start + recipe] > values[start + best]) && !hasTried(recipe)) {
        best = recipe;
      }
    }
    return best;
  }

  /** Fills a row of a zeroed matrix. */
  public void write(float[] matrix, int row, int bookSize) {
    int start = row * width(bookSize);
    for (int round = 0; round < recipes.length; round++) {
      if (recipes[round] != FOREIGN) {
        int column = start + COLUMNS_PER_RECIPE * recipes[round];
        matrix[column] = 1;
        matrix[column + 1] = squashed(Math.max(gains[round], 0));
        matrix[column + 2] = squashed(Math.max(-gains[round], 0));
      }
    }
    int column = start + COLUMNS_PER_RECIPE * bookSize;
    matrix[column] = squashed(gain(bestBytes));
    matrix[column + 1] = Math.min(gain(bestBytes), 9) / 3;
    matrix[column + 2 + Math.min(roundsLeft, HORIZON)] = 1;
  }

  /** Steep near zero, since that a recipe changed anything at all says much. */
  private static float squashed(float magnitude) {
    return (float) Math.sqrt(Math.min(magnitude, 9));
  }
}
