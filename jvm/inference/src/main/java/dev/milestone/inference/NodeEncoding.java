package dev.milestone.inference;

import dev.milestone.core.graph.CallKind;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import org.jspecify.annotations.Nullable;

/**
 * A node as a row of zeros and ones: a column per category, per trait, and per range of each count.
 * A call also gets columns for its callee, which are the messages along the call edges; that lets
 * functions go through the network apart from one another.
 */
public final class NodeEncoding {
  private static final Column[] COLUMNS = {
    new Column(NodeField.OPCODE, each(Opcode.values().length)),
    new Column(NodeField.TYPE, each(TypeClass.values().length)),
    new Column(NodeField.OPERAND_TYPE, each(TypeClass.values().length)),
    new Column(NodeField.CALL_KIND, each(CallKind.values().length)),
    new Column(NodeField.LOOP_DEPTH, 1, 2, 3),
    new Column(NodeField.OPERANDS, 1, 2, 3, 4, 5, 7, 12),
    new Column(NodeField.USES, 1, 2, 3, 5, 9),
    new Column(NodeField.CONSTANT_BITS, 1, 5, 9, 13, 17, 33),
    new Column(NodeField.CONSTANT_REPEATS, 2, 3, 5, 9),
    new Column(NodeField.CALLEE_REPEATS, 2, 3, 5),
    new Column(NodeField.TWINS, 1, 2, 4),
    new Column(NodeField.LIVE_VALUES, 2, 4, 6, 8, 11, 15, 24),
    new Column(NodeField.BLOCK_PREDECESSORS, 1, 2, 3, 5),
    new Column(NodeField.BLOCK_LENGTH, 1, 2, 3, 5, 9)
  };
  private static final int[] CALLEE_NODES = {1, 5, 9, 17, 33, 65};
  private static final int[] CALLEE_CALLERS = {1, 2, 3, 5};
  private static final int TRAITS = NodeTrait.values().length;

  /** The length of a row. It stays below 256, so that a byte can name a column. */
  public static final int WIDTH = width();

  /** The most ones that a row can hold. */
  static final int MOST_ONES = TRAITS + COLUMNS.length + 2;

  private NodeEncoding() {}

  /** Appends the columns that are one for this node, and returns the new end of the array. */
  static int append(Cdfg graph, int node, @Nullable GraphFunction callee, byte[] ones, int start) {
    int end = start;
    for (int traits = graph.traits(node) & ((1 << TRAITS) - 1); traits != 0; traits &= traits - 1) {
      ones[end++] = (byte) Integer.numberOfTrailingZeros(traits);
    }
    int offset = TRAITS;
    for (Column column : COLUMNS) {
      int range =
          column.rangeOf[Math.min(graph.field(node, column.field), column.rangeOf.length - 1)];
      if (range >= 0) {
        ones[end++] = (byte) (offset + range);
      }
      offset += column.ranges;
    }
    if (callee != null) {
      ones[end++] = (byte) (offset + range(CALLEE_NODES, callee.nodes()));
      ones[end++] = (byte) (offset + CALLEE_NODES.length + range(CALLEE_CALLERS, callee.callers()));
    }
    return end;
  }

  /** The index of the last start that the value reaches, or -1 if it is below them all. */
  private static int range(int[] starts, int value) {
    int range = starts.length - 1;
    while (range >= 0 && value < starts[range]) {
      range--;
    }
    return range;
  }

  private static int[] each(int categories) {
    int[] starts = new int[categories];
    for (int category = 0; category < categories; category++) {
      starts[category] = category;
    }
    return starts;
  }

  private static int width() {
    int width = TRAITS + CALLEE_NODES.length + CALLEE_CALLERS.length;
    for (Column column : COLUMNS) {
      width += column.ranges;
    }
    return width;
  }

  /** A field, split into ranges by where each starts. */
  private static final class Column {
    final NodeField field;
    final int ranges;
    final int[] rangeOf;

    Column(NodeField field, int... starts) {
      this.field = field;
      ranges = starts.length;
      rangeOf = new int[starts[ranges - 1] + 1];
      for (int value = 0, range = -1; value < rangeOf.length; value++) {
        range += value == starts[range + 1] ? 1 : 0;
        rangeOf[value] = range;
      }
    }
  }
}
