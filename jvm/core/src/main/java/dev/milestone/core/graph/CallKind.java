package dev.milestone.core.graph;

/** What an instruction calls. */
public enum CallKind {
  NONE,
  /** A function that only this module can see. */
  LOCAL,
  /** A function that this module defines and others can see. */
  EXPORTED,
  /** A function that another module defines. */
  EXTERNAL,
  INDIRECT,
  ASSEMBLY,
  /** memcpy, memmove or memset, which the code generator may expand in place. */
  MEMORY_INTRINSIC,
  /** An intrinsic that generates no code, such as a lifetime marker or an assumption. */
  MARKER,
  OTHER_INTRINSIC;

  /** Whether the call is likely to reach the machine code, and so to clobber registers. */
  public boolean clobbersRegisters() {
    return this == LOCAL
        || this == EXPORTED
        || this == EXTERNAL
        || this == INDIRECT
        || this == MEMORY_INTRINSIC;
  }
}
