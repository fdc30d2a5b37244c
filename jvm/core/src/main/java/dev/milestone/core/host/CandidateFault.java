package dev.milestone.core.host;

/** LLVM crashed, hit a fatal error or ran out of time on a candidate, and was stopped. */
public final class CandidateFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The fault completes the sentence "a candidate ...". */
  public CandidateFault(String fault) {
    super(fault);
  }
}
