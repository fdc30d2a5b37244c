package dev.milestone.core.plan;

import java.util.List;

/** One entry of the {@link Catalogue}: a named change to the stock pipeline. */
public record Action(String name, Kind kind, List<Step> steps) {
  public Action {
    steps = List.copyOf(steps);
  }

  /** Whether it acts only after the last stock IR pass, where the program can no longer tell. */
  public boolean isLate() {
    for (Step step : steps) {
      if (step.point() != Step.Point.LAST && step.point() != Step.Point.CODEGEN) {
        return false;
      }
    }
    return true;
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
