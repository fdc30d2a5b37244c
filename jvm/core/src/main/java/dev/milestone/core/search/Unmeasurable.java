package dev.milestone.core.search;

/** Stock gives no object, or none to hold candidates against. The message says why. */
public final class Unmeasurable extends Exception {
  private static final long serialVersionUID = 1;

  public Unmeasurable(String reason) {
    super(reason);
  }
}
