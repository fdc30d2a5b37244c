package dev.milestone.core.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A graph under construction. Add a function's nodes and edges, end the function, and repeat;
 * {@link #finish} refuses a malformed graph.
 *
 * <pre>{@code
 * CdfgDraft draft = new CdfgDraft();
 * int add = draft.addNode(Opcode.ADD, TypeClass.I32);
 * int ret = draft.addNode(Opcode.RET, TypeClass.VOID);
 * draft.addControl(add, ret);
 * draft.addData(add, ret);
 * draft.endFunction("sum", 0, 2);
 * Cdfg graph = draft.finish();
 * }</pre>
 */
public final class CdfgDraft {
  private byte[] fields = new byte[64 * Cdfg.FIELDS];
  private final IntList traits = new IntList();
  private final IntList controlFrom = new IntList();
  private final IntList controlTo = new IntList();
  private final IntList dataFrom = new IntList();
  private final IntList dataTo = new IntList();
  private final IntList callSites = new IntList();
  private final IntList callees = new IntList();
  private final List<GraphFunction> functions = new ArrayList<>();
  private int firstOpenNode;

  public int nodes() {
    return traits.size();
  }

  /** Adds an instruction to the open function and returns its node. */
  public int addNode(Opcode opcode, TypeClass type) {
    int node = nodes();
    if (node * Cdfg.FIELDS == fields.length) {
      fields = Arrays.copyOf(fields, 2 * fields.length);
    }
    traits.add(0);
    set(node, NodeField.OPCODE, opcode.ordinal());
    set(node, NodeField.TYPE, type.ordinal());
    return node;
  }

  public void set(int node, NodeField field, int value) {
    fields[node * Cdfg.FIELDS + field.ordinal()] = (byte) Math.min(value, Cdfg.FIELD_LIMIT);
  }

  /** Gives the node the {@link NodeTrait}s with these masks, beside those it has. */
  public void mark(int node, int masks) {
    traits.set(node, traits.get(node) | masks);
  }

  public void addControl(int from, int to) {
    controlFrom.add(from);
    controlTo.add(to);
  }

  public void addData(int definition, int use) {
    dataFrom.add(definition);
    dataTo.add(use);
  }

  /** Adds a call of the function with this index, which may be still to come. */
  public void addCall(int site, int callee) {
    callSites.add(site);
    callees.add(callee);
  }

  /** Makes a function of the nodes added since the last one ended. */
  public void endFunction(String name, int traitMasks, int arguments) {
    if (nodes() == firstOpenNode) {
      throw new IllegalArgumentException("function " + name + " has no instruction");
    }
    functions.add(new GraphFunction(name, firstOpenNode, nodes(), traitMasks, arguments, 0));
    firstOpenNode = nodes();
  }

  public Cdfg finish() {
    if (firstOpenNode != nodes()) {
      throw new IllegalArgumentException("node " + firstOpenNode + " belongs to no function");
    }
    int[] callers = new int[functions.size()];
    int[] entries = new int[callees.size()];
    for (int call = 0; call < entries.length; call++) {
      int callee = callees.get(call);
      if (callee < 0 || callee >= callers.length) {
        throw new IllegalArgumentException("call edge " + call + " ends in no function");
      }
      callers[callee]++;
      entries[call] = functions.get(callee).firstNode();
    }
    GraphFunction[] counted = new GraphFunction[callers.length];
    for (int index = 0; index < counted.length; index++) {
      GraphFunction f = functions.get(index);
      counted[index] =
          new GraphFunction(
              f.name(), f.firstNode(), f.endNode(), f.traits(), f.arguments(), callers[index]);
    }
    Edges[] edges = {
      new Edges(EdgeKind.CONTROL, controlFrom.toArray(), controlTo.toArray(), functions),
      new Edges(EdgeKind.DATA, dataFrom.toArray(), dataTo.toArray(), functions),
      new Edges(EdgeKind.CALL, callSites.toArray(), entries, functions)
    };
    return new Cdfg(
        Arrays.copyOf(fields, nodes() * Cdfg.FIELDS),
        traits.toArray(),
        edges,
        callees.toArray(),
        List.of(counted));
  }
}
