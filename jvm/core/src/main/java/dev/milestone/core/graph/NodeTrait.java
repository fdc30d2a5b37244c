package dev.milestone.core.graph;

/** A yes-or-no property of an instruction that bears on the size of its machine code. */
public enum NodeTrait {
  BLOCK_ENTRY,
  IN_LOOP_HEADER,
  INTEGER_OPERAND,
  ZERO_OPERAND,
  NEGATIVE_OPERAND,
  POWER_OF_TWO_OPERAND,
  FLOAT_OPERAND,
  /** A constant vector, array or structure. */
  AGGREGATE_OPERAND,
  UNDEFINED_OPERAND,
  /** A global's address, or a constant expression, other than a callee. */
  GLOBAL_OPERAND,
  ARGUMENT_OPERAND,
  /** An operand is an alloca. */
  STACK_OPERAND,
  /** At most one operand varies, as in an address with a fixed offset. */
  ONE_VARIABLE_OPERAND,
  USED_IN_OTHER_BLOCK,
  /** The value is used inside a loop that does not compute it, as hoisted values are. */
  USED_IN_DEEPER_LOOP,
  USED_BY_PHI,
  /** A call lies between the instruction and its last use, in layout order. */
  LIVE_ACROSS_CALL,
  EQUALITY_COMPARISON,
  SIGNED_COMPARISON,
  /** A call marked as leaving the caller's frame alone. */
  TAIL_CALL,
  VARIADIC_CALL,
  VOLATILE;

  public int mask() {
    return 1 << ordinal();
  }
}
