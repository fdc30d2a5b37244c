package dev.milestone.core.graph;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Writes a graph as one JSON object, in the layout that docs/models.md describes. */
public final class CdfgJson {
  /** Spelt once, since a large graph has millions of fields. */
  private static final Map<Enum<?>, String> WORDS =
      spell(
          NodeField.values(),
          NodeTrait.values(),
          EdgeKind.values(),
          Opcode.values(),
          TypeClass.values(),
          CallKind.values(),
          FunctionTrait.values());

  private CdfgJson() {}

  public static void write(Cdfg graph, Writer destination) throws IOException {
    JsonWriter json = new JsonWriter(destination);
    json.setIndent(" ");
    json.beginObject().name("version").value(Cdfg.VERSION);
    json.name("functions").beginArray();
    for (GraphFunction function : graph.functions()) {
      writeFunction(function, json);
    }
    json.endArray().name("nodes").beginArray();
    for (int node = 0; node < graph.nodes(); node++) {
      writeNode(graph, node, json);
    }
    json.endArray().name("edges").beginArray();
    for (EdgeKind kind : EdgeKind.values()) {
      Edges edges = graph.edges(kind);
      for (int edge = 0; edge < edges.size(); edge++) {
        json.beginObject().name("kind").value(word(kind));
        json.name("from").value(edges.from(edge)).name("to").value(edges.to(edge)).endObject();
      }
    }
    json.endArray().endObject();
    destination.write('\n');
  }

  private static void writeFunction(GraphFunction function, JsonWriter json) throws IOException {
    json.beginObject().name("name").value(function.name());
    json.name("first_node").value(function.firstNode()).name("end_node").value(function.endNode());
    json.name("arguments").value(function.arguments()).name("callers").value(function.callers());
    json.name("traits").beginArray();
    for (FunctionTrait trait : FunctionTrait.values()) {
      if (function.has(trait)) {
        json.value(word(trait));
      }
    }
    json.endArray().endObject();
  }

  private static void writeNode(Cdfg graph, int node, JsonWriter json) throws IOException {
    json.beginObject().name("id").value(node);
    for (NodeField field : NodeField.values()) {
      json.name(word(field));
      switch (field) {
        case OPCODE -> json.value(word(graph.opcode(node)));
        case TYPE -> json.value(word(graph.type(node)));
        case OPERAND_TYPE -> json.value(word(graph.operandType(node)));
        case CALL_KIND -> json.value(word(graph.callKind(node)));
        default -> json.value(graph.field(node, field));
      }
    }
    json.name("traits").beginArray();
    for (NodeTrait trait : NodeTrait.values()) {
      if (graph.has(node, trait)) {
        json.value(word(trait));
      }
    }
    json.endArray().endObject();
  }

  /** How both text formats spell a constant. */
  static String word(Enum<?> constant) {
    return Objects.requireNonNull(WORDS.get(constant));
  }

  private static Map<Enum<?>, String> spell(Enum<?>[]... enums) {
    Map<Enum<?>, String> words = new HashMap<>();
    for (Enum<?>[] constants : enums) {
      for (Enum<?> constant : constants) {
        words.put(constant, constant.name().toLowerCase(Locale.ROOT));
      }
    }
    return words;
  }
}
