package dev.milestone.inference;

import dev.milestone.core.graph.Cdfg;

/** One function as the graph network reads it. Made by a {@link FunctionEncoder}. */
public final class EncodedFunction {
  final Cdfg graph;
  final int index;

  /** Node n's columns that are one: ones[firstOne[n]] up to ones[firstOne[n + 1]]. */
  final byte[] ones;

  final int[] firstOne;
  final float[] summary;

  EncodedFunction(Cdfg graph, int index, byte[] ones, int[] firstOne, float[] summary) {
    this.graph = graph;
    this.index = index;
    this.ones = ones;
    this.firstOne = firstOne;
    this.summary = summary;
  }

  public int nodes() {
    return firstOne.length - 1;
  }

  /** A column of what is known of the function as a whole. */
  public float summary(int column) {
    return summary[column];
  }
}
