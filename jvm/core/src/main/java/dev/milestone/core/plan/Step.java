package dev.milestone.core.plan;

import dev.milestone.core.wire.WireWriter;

/**
 * One thing that the C++ side carries out. The enums mirror native/Plan.h.
 *
 * @param text what each {@link Verb} says
 * @param number for a skip, which run of the pass in its stage, from 1, or 0 for every run;
 *     otherwise the threshold, the hint's value, or the setting of a machine pass
 * @param site which of the function's loops, or of its calls of the callee, from 1; 0 is all
 */
public record Step(Verb verb, Point point, String text, int number, int site) {
  public Step(Verb verb, Point point, String text, int number) {
    this(verb, point, text, number, 0);
  }

  /** What a step does. */
  public enum Verb {
    /** Leaves out a pass, by LLVM's name for it. */
    SKIP,
    /** Runs a pipeline, or in the code generator one of Milestone's machine passes. */
    RUN,
    /** With a number of 1, only on a function that is marked for size. */
    SET_ATTRIBUTE,
    REMOVE_ATTRIBUTE,
    /** Sets the threshold for a callee, or without one for all. Below 0 nothing is inlined. */
    INLINE_THRESHOLD,
    /** Leaves out every optional IR pass whose name holds the text of no such step. */
    KEEP,
    /** Gives one of LLVM's options a value, as in "name=value". */
    SET,
    /** Attaches a loop hint. If a pipeline follows it after a space, runs that and removes it. */
    HINT,
    /** Counts a run, or uses such counts. The number is a tag for the counts. */
    COUNT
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

  Step at(int newSite) {
    return new Step(verb, point, text, number, newSite);
  }

  void write(WireWriter wire) {
    wire.constant(verb).constant(point).text(text).number(number).number(site);
  }
}
