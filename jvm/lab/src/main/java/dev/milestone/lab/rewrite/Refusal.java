package dev.milestone.lab.rewrite;

/** Why an attempt is not kept. The first line is a whole reason. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    super(reason);
  }
}
