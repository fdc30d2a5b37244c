package dev.milestone.llvm.features;

/** The way into native/features from a process that is no compiler. */
final class Engine {
  private Engine() {}

  /** Answers with an {@link Analysis} for each definition. */
  static native byte[] analyse(long module);
}
