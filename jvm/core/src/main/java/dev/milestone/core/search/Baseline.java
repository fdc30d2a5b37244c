package dev.milestone.core.search;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;

/**
 * The module where a search starts. At first that is code optimised for size with no recipe, which
 * under -Oz is stock. The arrays follow the graph's functions.
 *
 * @param facts see {@link StockFacts}
 * @param functionBytes 0 for a function that gets no recipe
 */
@SuppressWarnings("ArrayRecordComponent") // Baselines are never compared for equality.
public record Baseline(Cdfg graph, float[][] facts, int[] functionBytes) {
  public String name(int function) {
    return graph.functions().get(function).name();
  }

  public int loops(int index) {
    GraphFunction function = graph.functions().get(index);
    int loops = 0;
    for (int node = function.firstNode(); node < function.endNode(); node++) {
      if (graph.has(node, NodeTrait.BLOCK_ENTRY) && graph.has(node, NodeTrait.IN_LOOP_HEADER)) {
        loops++;
      }
    }
    return loops;
  }

  /** The same for functions with the same instructions and size. */
  long shape(int index) {
    GraphFunction function = graph.functions().get(index);
    long shape = functionBytes[index];
    for (int node = function.firstNode(); node < function.endNode(); node++) {
      shape =
          (shape * 257 + graph.field(node, NodeField.OPCODE)) * 257
              + graph.field(node, NodeField.TYPE);
    }
    return shape;
  }
}
