package dev.milestone.inference;

import dev.milestone.core.graph.IntList;

/** A sparse averaging: each output row is the mean of the input rows that are linked to it. */
public final class Neighbours {
  private final IntList outputs = new IntList();
  private final IntList inputs = new IntList();
  private int rows;

  /** Makes room for more output rows. A row with no link is zero. */
  public void addRows(int count) {
    rows += count;
  }

  public void link(int output, int input) {
    outputs.add(output);
    inputs.add(input);
  }

  public int rows() {
    return rows;
  }

  /** Each link's output row. */
  public long[] outputs() {
    return widened(outputs);
  }

  /** Each link's input row. */
  public long[] inputs() {
    return widened(inputs);
  }

  /** For each output row, the weight of one of its links. */
  public float[] shares() {
    float[] shares = new float[rows];
    for (int link = 0; link < outputs.size(); link++) {
      shares[outputs.get(link)]++;
    }
    for (int row = 0; row < rows; row++) {
      shares[row] = 1 / Math.max(shares[row], 1);
    }
    return shares;
  }

  private static long[] widened(IntList list) {
    long[] wide = new long[list.size()];
    for (int index = 0; index < wide.length; index++) {
      wide[index] = list.get(index);
    }
    return wide;
  }
}
