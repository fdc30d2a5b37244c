package dev.milestone.inference;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.EdgeKind;
import dev.milestone.core.graph.Edges;
import dev.milestone.core.graph.FunctionTrait;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.NodeField;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Encodes the functions of one graph. A function's summary is the logarithm of the sum of its node
 * rows, its traits, its counts of nodes, arguments, callers and lookalikes, and then the facts.
 */
public final class FunctionEncoder {
  private static final int TRAITS = FunctionTrait.values().length;
  private static final int COUNTS = 4;

  private final Cdfg graph;
  private final long[] shapes;

  /** How many functions have each shape. Those that share one can often be merged. */
  private final Map<Long, Integer> lookalikes = new HashMap<>();

  public FunctionEncoder(Cdfg graph) {
    this.graph = graph;
    shapes = new long[graph.functions().size()];
    for (int index = 0; index < shapes.length; index++) {
      shapes[index] = shape(graph.functions().get(index));
      lookalikes.put(shapes[index], lookalikes.getOrDefault(shapes[index], 0) + 1);
    }
  }

  public static int summaryWidth(int facts) {
    return NodeEncoding.WIDTH + TRAITS + COUNTS + facts;
  }

  public EncodedFunction encode(int index, float[] facts) {
    GraphFunction function = graph.functions().get(index);
    GraphFunction[] callees = new GraphFunction[function.nodes()];
    Edges calls = graph.edges(EdgeKind.CALL);
    for (int edge = calls.first(index); edge < calls.end(index); edge++) {
      callees[calls.from(edge) - function.firstNode()] = graph.functions().get(graph.callee(edge));
    }
    byte[] ones = new byte[function.nodes() * NodeEncoding.MOST_ONES];
    int[] firstOne = new int[function.nodes() + 1];
    for (int node = 0; node < callees.length; node++) {
      firstOne[node + 1] =
          NodeEncoding.append(
              graph, function.firstNode() + node, callees[node], ones, firstOne[node]);
    }
    ones = Arrays.copyOf(ones, firstOne[callees.length]);
    return new EncodedFunction(graph, index, ones, firstOne, summary(index, ones, facts));
  }

  private float[] summary(int index, byte[] ones, float[] facts) {
    GraphFunction function = graph.functions().get(index);
    float[] summary = new float[summaryWidth(facts.length)];
    for (byte column : ones) {
      summary[column & 0xff]++;
    }
    int column = NodeEncoding.WIDTH;
    for (int trait = 0; trait < TRAITS; trait++) {
      summary[column++] = function.traits() >> trait & 1;
    }
    summary[column++] = function.nodes();
    summary[column++] = function.arguments();
    summary[column++] = function.callers();
    summary[column++] = lookalikes.getOrDefault(shapes[index], 1) - 1;
    for (int count = 0; count < column; count++) {
      if (summary[count] > 0) {
        summary[count] = (float) Math.log1p(summary[count]);
      }
    }
    System.arraycopy(facts, 0, summary, column, facts.length);
    return summary;
  }

  private long shape(GraphFunction function) {
    long hash = function.arguments();
    for (int node = function.firstNode(); node < function.endNode(); node++) {
      hash = 1_000_003 * hash + graph.traits(node);
      hash = 257 * hash + graph.field(node, NodeField.OPCODE);
      hash = 257 * hash + graph.field(node, NodeField.TYPE);
      hash = 257 * hash + graph.field(node, NodeField.CONSTANT_BITS);
    }
    return hash;
  }
}
