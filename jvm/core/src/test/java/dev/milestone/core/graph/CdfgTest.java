package dev.milestone.core.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CdfgTest {
  private static final String AWKWARD_NAME = "a\"]; \\N &lt;\n\u00e9";

  private static Cdfg tiny() {
    CdfgDraft draft = new CdfgDraft();
    int call = draft.addNode(Opcode.CALL, TypeClass.I32);
    int ret = draft.addNode(Opcode.RET, TypeClass.VOID);
    draft.mark(call, NodeTrait.TAIL_CALL.mask());
    draft.addControl(call, ret);
    draft.addData(call, ret);
    draft.addCall(call, 0);
    draft.endFunction(AWKWARD_NAME, FunctionTrait.LOCAL.mask(), 0);
    return draft.finish();
  }

  @Property(tries = 50, seed = "1")
  void aStoredGraphReadsBackTheSame(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    CdfgDraft draft = new CdfgDraft();
    int functions = random.nextInt(5);
    for (int function = 0; function < functions; function++) {
      int first = draft.nodes();
      int nodes = 1 + random.nextInt(100);
      for (int index = 0; index < nodes; index++) {
        int node =
            draft.addNode(Opcode.values()[random.nextInt(Opcode.values().length)], TypeClass.I8);
        draft.set(node, NodeField.USES, random.nextInt(400));
        draft.mark(node, random.nextInt(1 << NodeTrait.values().length));
        draft.addControl(node, first + random.nextInt(nodes));
        draft.addData(first + random.nextInt(nodes), node);
        draft.addCall(node, random.nextInt(functions));
      }
      draft.endFunction(AWKWARD_NAME + function, random.nextInt(256), random.nextInt(9));
    }
    Cdfg graph = draft.finish();
    assertEquals(json(graph), json(Cdfg.fromBytes(graph.toBytes())));
  }

  @Test
  void everyTruncationOfAStoredGraphIsRefused() {
    byte[] bytes = tiny().toBytes();
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThrows(MilestoneException.class, () -> Cdfg.fromBytes(cut));
    }
  }

  @Test
  void aNewerVersionIsRefusedByNumber() {
    byte[] bytes = tiny().toBytes();
    bytes[7] = 99;
    String message =
        assertThrows(MilestoneException.class, () -> Cdfg.fromBytes(bytes)).getMessage();
    assertTrue(message.contains("version 99"), message);
  }

  @Test
  void aDataEdgeBetweenFunctionsIsRefused() {
    CdfgDraft draft = new CdfgDraft();
    draft.addNode(Opcode.RET, TypeClass.VOID);
    draft.endFunction("f", 0, 0);
    draft.addData(0, draft.addNode(Opcode.RET, TypeClass.VOID));
    draft.endFunction("g", 0, 0);
    assertThrows(IllegalArgumentException.class, draft::finish);
  }

  @Test
  void jsonHoldsNamesNodesAndTypedEdges() throws IOException {
    JsonObject json = JsonParser.parseString(json(tiny())).getAsJsonObject();
    JsonObject function = json.getAsJsonArray("functions").get(0).getAsJsonObject();
    assertEquals(AWKWARD_NAME, function.get("name").getAsString());
    JsonObject call = json.getAsJsonArray("nodes").get(0).getAsJsonObject();
    assertEquals("call", call.get("opcode").getAsString());
    assertEquals("[\"tail_call\"]", call.get("traits").toString());
    assertEquals(
        JsonParser.parseString(
            "[{kind:control,from:0,to:1},{kind:data,from:0,to:1},{kind:call,from:0,to:0}]"),
        json.get("edges"));
  }

  @Test
  void dotKeepsANameAsText() throws IOException {
    StringWriter dot = new StringWriter();
    CdfgDot.write(tiny(), dot);
    assertTrue(
        dot.toString().contains("label=\"a\\\"]; \\\\N &amp;lt;\\\\0A\u00e9\";\n"), dot.toString());
    assertTrue(dot.toString().contains("n0 -> n1 [class=data"), dot.toString());
  }

  private static String json(Cdfg graph) throws IOException {
    StringWriter text = new StringWriter();
    CdfgJson.write(graph, text);
    return text.toString();
  }
}
