package dev.milestone.core.plan;

import dev.milestone.core.plan.Step.Verb;
import java.util.List;

/**
 * One entry of the {@link Catalogue}: a named change to the stock pipeline.
 *
 * @param needs what a function must have for the action to change it. It only saves a search time.
 */
public record Action(String name, Kind kind, Needs needs, List<Step> steps) {
  public Action {
    steps = List.copyOf(steps);
  }

  public Action(String name, Kind kind, List<Step> steps) {
    this(name, kind, Needs.NOTHING, steps);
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

  /** Whether it names a loop or a callee, and so means nothing in another function. */
  public boolean hasSite() {
    return kind != Kind.MODULE && name.indexOf(Sites.MARK) >= 0;
  }

  public Reach reach() {
    if (!hasSite()) {
      return Reach.WHOLE;
    }
    return kind == Kind.INLINING ? Reach.CALL : Reach.LOOP;
  }

  /** Whether the two are settings of one thing, of which a recipe needs only one. */
  public boolean competesWith(Action other) {
    if (kind == Kind.INLINING && other.kind == Kind.INLINING && !hasSite() && !other.hasSite()) {
      return true;
    }
    Step mine = steps.get(0);
    Step theirs = other.steps.get(0);
    return mine.verb() == theirs.verb()
        && mine.point() == theirs.point()
        && mine.site() == theirs.site()
        && subject(mine).equals(subject(theirs));
  }

  private static String subject(Step step) {
    return step.verb() == Verb.SET ? step.text().split("=", 2)[0] : step.text();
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

  /** How much an action is on: a whole function or module, calls of one callee, or one loop. */
  public enum Reach {
    WHOLE,
    CALL,
    LOOP
  }

  /** A loop, or a target. */
  public enum Needs {
    NOTHING,
    LOOP,
    X86,
    ARM,
    X86_OR_ARM;

    public boolean areMet(String triple, boolean hasLoop) {
      boolean x86 = triple.startsWith("x86") || triple.startsWith("i");
      boolean arm = triple.startsWith("thumb") || triple.startsWith("arm");
      return this == NOTHING
          || (this == LOOP && hasLoop)
          || (x86 && (this == X86 || this == X86_OR_ARM))
          || (arm && (this == ARM || this == X86_OR_ARM));
    }
  }
}
