package dev.milestone.core.graph;

import static dev.milestone.core.graph.CdfgJson.word;

import java.io.IOException;
import java.io.Writer;

/** Writes a graph for Graphviz: a cluster per function, and a colour per kind of edge. */
public final class CdfgDot {
  private CdfgDot() {}

  public static void write(Cdfg graph, Writer out) throws IOException {
    out.write("digraph cdfg {\n  node [shape=box];\n");
    for (GraphFunction function : graph.functions()) {
      out.write("  subgraph cluster_" + function.firstNode() + " {\n");
      out.write("    label=\"" + escaped(function.name()) + "\";\n");
      for (int node = function.firstNode(); node < function.endNode(); node++) {
        out.write("    n" + node + " [label=\"" + label(graph, node) + "\"];\n");
      }
      out.write("  }\n");
    }
    for (EdgeKind kind : EdgeKind.values()) {
      Edges edges = graph.edges(kind);
      String attributes = " [class=" + word(kind) + ", " + style(kind) + "];\n";
      for (int edge = 0; edge < edges.size(); edge++) {
        out.write("  n" + edges.from(edge) + " -> n" + edges.to(edge) + attributes);
      }
    }
    out.write("}\n");
  }

  private static String label(Cdfg graph, int node) {
    String label = word(graph.opcode(node));
    if (graph.type(node) != TypeClass.VOID) {
      label += " " + word(graph.type(node));
    }
    if (graph.callKind(node) != CallKind.NONE) {
      label += " (" + word(graph.callKind(node)) + ")";
    }
    int depth = graph.field(node, NodeField.LOOP_DEPTH);
    return depth == 0 ? label : label + "\\nloop depth " + depth;
  }

  private static String style(EdgeKind kind) {
    return switch (kind) {
      case CONTROL -> "color=black";
      case DATA -> "color=blue, style=dashed";
      case CALL -> "color=red, style=bold";
    };
  }

  /** Graphviz reads backslashes and entities in a label; control characters show as in LLVM IR. */
  private static String escaped(String name) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < name.length(); index++) {
      char letter = name.charAt(index);
      switch (letter) {
        case '"', '\\' -> text.append('\\').append(letter);
        case '&' -> text.append("&amp;");
        default ->
            text.append(
                Character.isISOControl(letter) ? String.format("\\\\%02X", (int) letter) : letter);
      }
    }
    return text.toString();
  }
}
