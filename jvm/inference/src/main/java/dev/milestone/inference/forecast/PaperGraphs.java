package dev.milestone.inference.forecast;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.EdgeKind;
import dev.milestone.core.graph.Edges;
import dev.milestone.core.graph.Opcode;
import dev.milestone.inference.Feed;
import dev.milestone.inference.Neighbours;
import java.util.List;

/** The graphs of MileStone's paper: one of ten classes for a node, and edges of one kind. */
public final class PaperGraphs {
  public static final int NODE_WIDTH = 10;

  private PaperGraphs() {}

  /**
   * A mean over a node and its neighbours, of values divided by the root of their node's degree,
   * times the root of its own, is Kipf and Welling's convolution.
   */
  static void feed(List<Portrait> portraits, Feed feed) {
    Neighbours messages = new Neighbours();
    Neighbours pooling = new Neighbours();
    pooling.addRows(portraits.size());
    int nodes = 0;
    for (Portrait portrait : portraits) {
      nodes += portrait.nodes();
    }
    float[] classes = new float[nodes * NODE_WIDTH];
    for (int function = 0; function < portraits.size(); function++) {
      Cdfg graph = portraits.get(function).spot.graph();
      int first = messages.rows();
      messages.addRows(graph.nodes());
      for (int node = 0; node < graph.nodes(); node++) {
        classes[(first + node) * NODE_WIDTH + classOf(graph.opcode(node))] = 1;
        messages.link(first + node, first + node);
        pooling.link(function, first + node);
      }
      for (EdgeKind kind : List.of(EdgeKind.CONTROL, EdgeKind.DATA)) {
        Edges edges = graph.edges(kind);
        for (int edge = 0; edge < edges.size(); edge++) {
          messages.link(first + edges.from(edge), first + edges.to(edge));
          messages.link(first + edges.to(edge), first + edges.from(edge));
        }
      }
    }
    float[] inverseRoots = messages.shares();
    float[] roots = new float[nodes];
    for (int node = 0; node < nodes; node++) {
      inverseRoots[node] = (float) Math.sqrt(inverseRoots[node]);
      roots[node] = 1 / inverseRoots[node];
    }
    feed.set("nodes", classes, NODE_WIDTH);
    feed.set("messages", messages);
    feed.set("pooling", pooling);
    feed.set("roots", roots, 1);
    feed.set("inverse_roots", inverseRoots, 1);
  }

  private static int classOf(Opcode opcode) {
    return switch (opcode) {
      case LOAD -> 0;
      case STORE -> 1;
      case ALLOCA, GETELEMENTPTR -> 2;
      case ADD, SUB, SHL, LSHR, ASHR, AND, OR, XOR, FNEG, FADD, FSUB -> 3;
      case MUL, FMUL, UDIV, SDIV, UREM, SREM, FDIV, FREM -> 4;
      case ICMP, FCMP -> 5;
      case BR, SWITCH, INDIRECTBR, RET -> 6;
      case PHI, SELECT -> 7;
      case CALL, INVOKE -> 8;
      default -> 9;
    };
  }
}
