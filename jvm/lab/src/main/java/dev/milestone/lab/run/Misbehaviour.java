package dev.milestone.lab.run;

/** A build failed, or did not do as stock does. The message's first line is a whole reason. */
final class Misbehaviour extends Exception {
  private static final long serialVersionUID = 1;

  enum Kind {
    FAILURE,
    TIME_OUT,
    OUTPUT
  }

  private final transient Binary binary;
  private final Kind kind;

  Misbehaviour(Binary binary, Kind kind, String message) {
    super(message);
    this.binary = binary;
    this.kind = kind;
  }

  boolean isOf(Binary other) {
    return binary.digest().equals(other.digest());
  }

  Kind kind() {
    return kind;
  }

  String reason() {
    return String.valueOf(getMessage()).lines().findFirst().orElseThrow();
  }
}
