package dev.milestone.core.graph;

/** A function's linkage, or one of its attributes. */
public enum FunctionTrait {
  /** Internal or private linkage. */
  LOCAL,
  /** Link-once linkage, as of C++ templates and inline functions: dropped when unused. */
  DISCARDABLE,
  WEAK,
  /** The body serves only for inlining, and is never emitted. */
  AVAILABLE_EXTERNALLY,
  /** Used other than as the callee of a direct call. */
  ADDRESS_TAKEN,
  UNNAMED_ADDRESS,
  VARIADIC,
  HAS_PERSONALITY,
  NOINLINE,
  INLINEHINT,
  ALWAYSINLINE,
  OPTNONE,
  MINSIZE,
  NOUNWIND,
  NORETURN,
  COLD;

  public int mask() {
    return 1 << ordinal();
  }
}
