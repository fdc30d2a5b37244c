package dev.milestone.core.graph;

import java.util.List;

/** A graph's edges of one kind, grouped by the function that they start in. */
public final class Edges {
  private final int[] from;
  private final int[] to;
  private final int[] firstOfFunction;

  Edges(EdgeKind kind, int[] from, int[] to, List<GraphFunction> functions) {
    this.from = from;
    this.to = to;
    firstOfFunction = new int[functions.size() + 1];
    int edge = 0;
    for (int index = 0; index < functions.size(); index++) {
      int first = functions.get(index).firstNode();
      int end = functions.get(index).endNode();
      for (; edge < from.length && from[edge] >= first && from[edge] < end; edge++) {
        if (kind != EdgeKind.CALL && (to[edge] < first || to[edge] >= end)) {
          throw new IllegalArgumentException(kind + " edge " + edge + " leaves its function");
        }
      }
      firstOfFunction[index + 1] = edge;
    }
    if (edge < from.length) {
      throw new IllegalArgumentException(kind + " edge " + edge + " is out of function order");
    }
  }

  public int size() {
    return from.length;
  }

  public int from(int edge) {
    return from[edge];
  }

  public int to(int edge) {
    return to[edge];
  }

  /** The first edge that starts in the function with this index. */
  public int first(int function) {
    return firstOfFunction[function];
  }

  /** One past the last edge that starts in the function with this index. */
  public int end(int function) {
    return firstOfFunction[function + 1];
  }
}
