package dev.milestone.core.search;

/** The work that the search of one module took. */
public final class Tally {
  int evaluations;
  long decisions;
  long compiled;
  long reused;

  Tally() {}

  /** How many candidates were compiled. */
  public int evaluations() {
    return evaluations;
  }

  /** How many recipes of single functions, inlining decisions and module recipes were judged. */
  public long decisions() {
    return decisions;
  }

  /** For how many functions the candidates generated code. */
  public long compiled() {
    return compiled;
  }

  /** For how many they took the size from an earlier candidate instead. */
  public long reused() {
    return reused;
  }
}
