package dev.milestone.core.graph;

import java.util.List;

/**
 * A module's control and data flow graph: one node per instruction, numbered in module order, and
 * typed edges. Immutable; made by a {@link CdfgDraft}.
 */
public final class Cdfg {
  /** Names the features and the stored form. Models record the version they were trained on. */
  public static final int VERSION = 1;

  /** The largest value of a {@link NodeField}. */
  public static final int FIELD_LIMIT = 255;

  static final int FIELDS = NodeField.values().length;

  private static final Opcode[] OPCODES = Opcode.values();
  private static final TypeClass[] TYPES = TypeClass.values();
  private static final CallKind[] CALL_KINDS = CallKind.values();

  private final byte[] fields;
  private final int[] traits;
  private final Edges[] edges;
  private final int[] callees;
  private final List<GraphFunction> functions;

  Cdfg(byte[] fields, int[] traits, Edges[] edges, int[] callees, List<GraphFunction> functions) {
    this.fields = fields;
    this.traits = traits;
    this.edges = edges;
    this.callees = callees;
    this.functions = functions;
    for (int node = 0; node < traits.length; node++) {
      if (field(node, NodeField.OPCODE) >= OPCODES.length
          || field(node, NodeField.TYPE) >= TYPES.length
          || field(node, NodeField.OPERAND_TYPE) >= TYPES.length
          || field(node, NodeField.CALL_KIND) >= CALL_KINDS.length) {
        throw new IllegalArgumentException("node " + node + " has an unknown opcode, type or call");
      }
    }
  }

  /**
   * Reads what {@link #toBytes} wrote.
   *
   * @throws dev.milestone.core.MilestoneException if the bytes are damaged or of another version
   */
  public static Cdfg fromBytes(byte[] bytes) {
    return CdfgBytes.read(bytes);
  }

  /** The compact, versioned form that the database holds. */
  public byte[] toBytes() {
    return CdfgBytes.write(this);
  }

  /** The defined functions, in module order. Their node ranges tile the graph. */
  public List<GraphFunction> functions() {
    return functions;
  }

  public int nodes() {
    return traits.length;
  }

  public int field(int node, NodeField field) {
    return fields[node * FIELDS + field.ordinal()] & 0xff;
  }

  public Opcode opcode(int node) {
    return OPCODES[field(node, NodeField.OPCODE)];
  }

  public TypeClass type(int node) {
    return TYPES[field(node, NodeField.TYPE)];
  }

  public TypeClass operandType(int node) {
    return TYPES[field(node, NodeField.OPERAND_TYPE)];
  }

  public CallKind callKind(int node) {
    return CALL_KINDS[field(node, NodeField.CALL_KIND)];
  }

  /** The masks of the node's {@link NodeTrait}s. */
  public int traits(int node) {
    return traits[node];
  }

  public boolean has(int node, NodeTrait trait) {
    return (traits[node] & trait.mask()) != 0;
  }

  public Edges edges(EdgeKind kind) {
    return edges[kind.ordinal()];
  }

  /** The index of the function that a call edge ends in. */
  public int callee(int callEdge) {
    return callees[callEdge];
  }
}
