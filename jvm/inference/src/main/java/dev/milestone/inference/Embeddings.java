package dev.milestone.inference;

import java.util.Arrays;
import java.util.Random;

/** A vector for each function of a module: all that the policy knows of the code. */
public final class Embeddings {
  public static final int WIDTH = 64;

  private final float[] rows;
  private final int[] nodes;

  Embeddings(float[] rows, int[] nodes) {
    this.rows = rows;
    this.nodes = nodes;
  }

  public int functions() {
    return nodes.length;
  }

  public float[] of(int function) {
    return Arrays.copyOfRange(rows, function * WIDTH, (function + 1) * WIDTH);
  }

  /** The module's embedding: the mean of its functions', weighted by their instructions. */
  public float[] pooled() {
    long total = 0;
    for (int count : nodes) {
      total += count;
    }
    float[] mean = new float[WIDTH];
    for (int function = 0; function < nodes.length; function++) {
      float share = (float) nodes[function] / total;
      for (int column = 0; column < WIDTH; column++) {
        mean[column] += share * rows[function * WIDTH + column];
      }
    }
    return mean;
  }

  /**
   * The control for whether the policy reads the code: every function gets another's embedding. A
   * lone function has none to swap with, so its coordinates are shuffled instead.
   */
  public Embeddings shuffled(long seed) {
    int width = functions() == 1 ? 1 : WIDTH;
    float[] shuffled = rows.clone();
    float[] held = new float[width];
    Random random = new Random(seed);
    // Sattolo's algorithm makes a single cycle, so nothing stays in its place.
    for (int last = rows.length / width - 1; last > 0; last--) {
      int other = random.nextInt(last);
      System.arraycopy(shuffled, last * width, held, 0, width);
      System.arraycopy(shuffled, other * width, shuffled, last * width, width);
      System.arraycopy(held, 0, shuffled, other * width, width);
    }
    return new Embeddings(shuffled, nodes);
  }
}
