package dev.milestone.core.graph;

/** A small number that every node has. Counts stop at {@link Cdfg#FIELD_LIMIT}. */
public enum NodeField {
  /** An {@link Opcode}'s ordinal. */
  OPCODE,
  /** The {@link TypeClass} ordinal of the result. */
  TYPE,
  /** The {@link TypeClass} ordinal of the first operand: what is stored, compared or converted. */
  OPERAND_TYPE,
  /** A {@link CallKind}'s ordinal. */
  CALL_KIND,
  /** The number of loops round the instruction. */
  LOOP_DEPTH,
  /** A call's arguments, a terminator's distinct successors, or else the operands. */
  OPERANDS,
  /** The operands, of any instruction, that are this instruction's value. */
  USES,
  /** The signed width of the widest integer constant operand; for an alloca, that of its size. */
  CONSTANT_BITS,
  /** How often the function uses the commonest of this instruction's constants and globals. */
  CONSTANT_REPEATS,
  /** How often the function calls this instruction's callee. */
  CALLEE_REPEATS,
  /** The function's other instructions with the same opcode and operands. */
  TWINS,
  /** The values whose live range, in layout order, spans the instruction: register pressure. */
  LIVE_VALUES,
  /** The distinct predecessors of the instruction's block. */
  BLOCK_PREDECESSORS,
  /** The instructions in the instruction's block. */
  BLOCK_LENGTH
}
