package dev.milestone.core.graph;

/** The relation that an edge stands for. Only call edges leave their function. */
public enum EdgeKind {
  /** From an instruction to one that can run next. */
  CONTROL,
  /** From an instruction to one that uses its value, once per operand. */
  DATA,
  /** From a direct call to the first instruction of a callee that the module defines. */
  CALL
}
