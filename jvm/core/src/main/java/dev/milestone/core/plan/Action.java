package dev.milestone.core.plan;

import java.util.List;

/** One entry of the {@link Catalogue}: a named change to the stock pipeline. */
public record Action(String name, Kind kind, List<Step> steps) {
  public Action {
    steps = List.copyOf(steps);
  }

  /** What an action touches, which settles where it may be used. */
  public enum Kind {
    /** The whole module. Every other kind is for one function. */
    MODULE,
    /** What is inlined into the function. */
    INLINING,
    /** The IR passes that run on the function. */
    IR,
    /** An attribute, set after the last IR pass, that steers the code generator. */
    ATTRIBUTE,
    /** The code generator's passes. IR cannot carry it, so the host must generate the code. */
    CODEGEN
  }
}
