package dev.milestone.inference;

import dev.milestone.core.graph.EdgeKind;
import dev.milestone.core.graph.Edges;
import dev.milestone.core.graph.IntList;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;

/** The graph network's input for several functions, each seen through a window of its nodes. */
public final class GraphBatch {
  /** Control and data edges, each forwards and backwards. */
  public static final int RELATIONS = 4;

  private final List<EncodedFunction> functions = new ArrayList<>();
  private final IntList windowStarts = new IntList();
  private final IntList windowEnds = new IntList();
  private final Neighbours messages = new Neighbours();
  private final Neighbours pooling = new Neighbours();
  private int nodes;

  /** Adds a function's nodes from start up to end, counted from its first, and their edges. */
  public void add(EncodedFunction function, int start, int end) {
    messages.addRows((end - start) * RELATIONS);
    link(function, EdgeKind.CONTROL, 0, start, end);
    link(function, EdgeKind.DATA, 2, start, end);
    pooling.addRows(1);
    for (int node = start; node < end; node++) {
      pooling.link(functions.size(), nodes++);
    }
    functions.add(function);
    windowStarts.add(start);
    windowEnds.add(end);
  }

  private void link(EncodedFunction function, EdgeKind kind, int relation, int start, int end) {
    Edges edges = function.graph.edges(kind);
    int first = function.graph.functions().get(function.index).firstNode() + start;
    for (int edge = edges.first(function.index); edge < edges.end(function.index); edge++) {
      int from = edges.from(edge) - first;
      int to = edges.to(edge) - first;
      if (Math.min(from, to) >= 0 && Math.max(from, to) < end - start) {
        messages.link((nodes + to) * RELATIONS + relation, nodes + from);
        messages.link((nodes + from) * RELATIONS + relation + 1, nodes + to);
      }
    }
  }

  public int functions() {
    return functions.size();
  }

  public int nodes() {
    return nodes;
  }

  /** From nodes to a row per node and relation. */
  public Neighbours messages() {
    return messages;
  }

  /** From nodes to a row per function. */
  public Neighbours pooling() {
    return pooling;
  }

  /** Appends a row of {@link NodeEncoding#WIDTH} for each node. */
  public void putNodes(FloatBuffer rows) {
    float[] row = new float[NodeEncoding.WIDTH];
    for (int index = 0; index < functions.size(); index++) {
      EncodedFunction function = functions.get(index);
      for (int node = windowStarts.get(index); node < windowEnds.get(index); node++) {
        fill(row, function, node, 1);
        rows.put(row);
        fill(row, function, node, 0);
      }
    }
  }

  private static void fill(float[] row, EncodedFunction function, int node, float value) {
    for (int one = function.firstOne[node]; one < function.firstOne[node + 1]; one++) {
      row[function.ones[one] & 0xff] = value;
    }
  }

  /** A row for each function, as {@link FunctionEncoder} describes it. */
  public float[] summaries() {
    int width = functions.get(0).summary.length;
    float[] rows = new float[functions.size() * width];
    for (int index = 0; index < functions.size(); index++) {
      System.arraycopy(functions.get(index).summary, 0, rows, index * width, width);
    }
    return rows;
  }

  /** Each function's nodes, in or out of its window. */
  public float[] sizes() {
    float[] sizes = new float[functions.size()];
    for (int index = 0; index < sizes.length; index++) {
      sizes[index] = functions.get(index).nodes();
    }
    return sizes;
  }
}
