package dev.milestone.lab.differential;

import dev.milestone.core.plan.Plan;

/**
 * Something that went wrong with one program.
 *
 * @param plan reduced to what matters; stock where the plugin chose, or no plan is at fault
 */
public record Finding(Kind kind, String detail, Plan plan) {
  /** What went wrong. */
  public enum Kind {
    WRONG_RESULT("the program behaves differently", true),
    NO_LINK("the program does not link", true),
    NOT_REPEATABLE("one plan gives two objects", true),
    INEXACT("what was scored is not what was emitted", true),
    LARGER("the object is larger than stock's", true),
    PLUGIN_FAILED("the plugin fails or warns", true),
    CANDIDATE_FAULT("a candidate crashes or hangs", true),
    CANDIDATE_REFUSED("a candidate fails the verifier or draws an error", true),
    /** Stock's levels disagree on the program, so a difference proves nothing. */
    UNSTABLE("the program behaves differently, as it does between stock's levels", false);

    private final String text;
    private final boolean fails;

    Kind(String text, boolean fails) {
      this.text = text;
      this.fails = fails;
    }

    public boolean fails() {
      return fails;
    }
  }

  Finding(Kind kind, String detail) {
    this(kind, detail, Plan.STOCK);
  }

  /** Findings with the same cause are most likely one fault. */
  public String cause() {
    return plan.equals(Plan.STOCK)
        ? kind.text
        : kind.text + " under " + String.join(", ", PlanReduction.actionsOf(plan));
  }
}
