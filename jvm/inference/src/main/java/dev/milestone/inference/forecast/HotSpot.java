package dev.milestone.inference.forecast;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.EdgeKind;
import dev.milestone.core.graph.Edges;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.TypeClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The part of a function's graph where its time is likely to go.
 *
 * @param graph one function, of a bounded number of nodes
 * @param weights each node's weight in the pooling; their mean is 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record HotSpot(Cdfg graph, float[] weights) {
  /** An unrolled body repeats itself, so its start and its end say all. */
  private static final int BLOCK_HEAD = 20;

  private static final int BLOCK_TAIL = 8;

  /** A function without loops is seldom hot, and most of a module's functions are such. */
  private static final int LOOPLESS_NODES = 32;

  private static final int DEEPEST = 5;
  private static final double LOOP_HEAT = 4;

  /** Beside a vector loop, a scalar one of the same depth is usually its remainder or fallback. */
  private static final double VECTOR_HEAT = 3;

  private static final NodeField[] FIELDS = NodeField.values();

  private record Block(int first, int end, double heat) implements Comparable<Block> {
    /** Hottest first. */
    @Override
    public int compareTo(Block other) {
      return Double.compare(other.heat, heat);
    }
  }

  static HotSpot of(Cdfg module, int index, int mostNodes) {
    GraphFunction function = module.functions().get(index);
    List<Block> blocks = blocks(module, function);
    Collections.sort(blocks);
    boolean loops = module.field(blocks.get(0).first, NodeField.LOOP_DEPTH) > 0;
    int room = loops ? mostNodes : Math.min(mostNodes, LOOPLESS_NODES);
    double[] heat = new double[function.nodes()];
    for (Block block : blocks) {
      int kept = Math.min(block.end - block.first, BLOCK_HEAD + BLOCK_TAIL);
      for (int place = 0; place < kept && room > 0; place++, room--) {
        int node = place < BLOCK_HEAD ? block.first + place : block.end - kept + place;
        heat[node - function.firstNode()] = block.heat / kept;
      }
    }
    return copy(module, index, heat);
  }

  private static List<Block> blocks(Cdfg module, GraphFunction function) {
    List<Block> blocks = new ArrayList<>();
    int first = function.firstNode();
    boolean vector = false;
    for (int node = first; node < function.endNode(); node++) {
      vector |= module.type(node) == TypeClass.VECTOR;
      if (node + 1 == function.endNode() || module.has(node + 1, NodeTrait.BLOCK_ENTRY)) {
        int depth = Math.min(module.field(first, NodeField.LOOP_DEPTH), DEEPEST);
        double each = StrictMath.pow(LOOP_HEAT, depth) * (vector && depth > 0 ? VECTOR_HEAT : 1);
        blocks.add(new Block(first, node + 1, each * (node + 1 - first)));
        first = node + 1;
        vector = false;
      }
    }
    return blocks;
  }

  /** Copies the nodes that have any heat, and the edges between them. */
  private static HotSpot copy(Cdfg module, int index, double[] heat) {
    GraphFunction function = module.functions().get(index);
    CdfgDraft draft = new CdfgDraft();
    int[] copies = new int[heat.length];
    double total = 0;
    for (int place = 0; place < heat.length; place++) {
      int node = function.firstNode() + place;
      copies[place] = -1;
      if (heat[place] > 0) {
        copies[place] = draft.addNode(module.opcode(node), module.type(node));
        for (NodeField field : FIELDS) {
          draft.set(copies[place], field, module.field(node, field));
        }
        draft.mark(copies[place], module.traits(node));
        total += heat[place];
      }
    }
    float[] weights = new float[draft.nodes()];
    for (int place = 0; place < heat.length; place++) {
      if (copies[place] >= 0) {
        weights[copies[place]] = (float) (heat[place] * weights.length / total);
      }
    }
    for (EdgeKind kind : List.of(EdgeKind.CONTROL, EdgeKind.DATA)) {
      Edges edges = module.edges(kind);
      for (int edge = edges.first(index); edge < edges.end(index); edge++) {
        int from = copies[edges.from(edge) - function.firstNode()];
        int to = copies[edges.to(edge) - function.firstNode()];
        if (from >= 0 && to >= 0 && kind == EdgeKind.CONTROL) {
          draft.addControl(from, to);
        } else if (from >= 0 && to >= 0) {
          draft.addData(from, to);
        }
      }
    }
    // Linkage and attributes would tell a model whose program it is, not how it runs.
    draft.endFunction(function.name(), 0, function.arguments());
    return new HotSpot(draft.finish(), weights);
  }
}
