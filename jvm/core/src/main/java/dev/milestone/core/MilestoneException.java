package dev.milestone.core;

/** A fault that the user can mend. Its message names the input, the cause and the way out. */
public final class MilestoneException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public MilestoneException(String message) {
    super(message);
  }

  public MilestoneException(String message, Throwable cause) {
    super(message, cause);
  }
}
