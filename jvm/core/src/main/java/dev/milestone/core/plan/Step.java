package dev.milestone.core.plan;

import dev.milestone.core.wire.WireWriter;

/**
 * One thing that the C++ side carries out. The enums mirror native/Plan.h.
 *
 * @param text the pass to skip, by LLVM's name for it; the pipeline to run; or the attribute
 * @param number for a skip, which run of the pass in its stage, from 1, or 0 for every run
 */
public record Step(Verb verb, Point point, String text, int number) {
  /** What a step does. */
  public enum Verb {
    SKIP,
    RUN,
    SET_ATTRIBUTE,
    REMOVE_ATTRIBUTE,
    INLINE_THRESHOLD
  }

  /**
   * A place in the stock pipeline. A skip names the point at which its stage starts: START,
   * INLINER, OPTIMISER or CODEGEN.
   */
  public enum Point {
    /** Before any optimisation. */
    START,
    /** The inliner, and the simplification of each function that follows it. */
    INLINER,
    /** Once inlining is over. */
    OPTIMISER,
    /** Before the vectorisers. */
    VECTORISER,
    /** After all stock IR passes. */
    LAST,
    /** The code generator. */
    CODEGEN
  }

  void write(WireWriter wire) {
    wire.constant(verb).constant(point).text(text).number(number);
  }
}
