package dev.milestone.lab.speed;

import java.util.Locale;

/** One way of building a workload: a row of the speed benchmark's tables. */
public enum SpeedRow {
  O3(Kind.CLANG, "clang -O3 (stock)", "-O3"),
  CONTROL(Kind.COPY, "stock again (control)", ""),
  O2(Kind.CLANG, "clang -O2", "-O2"),
  POLLY(Kind.CLANG, "Polly", "-O3 -mllvm -polly"),
  STRIPMINE(Kind.CLANG, "Polly, stripmine", "-O3 -mllvm -polly -mllvm -polly-vectorizer=stripmine"),
  UNTILED(Kind.CLANG, "Polly, no tiling", "-O3 -mllvm -polly -mllvm -polly-tiling=false"),
  STRIPMINE_UNTILED(
      Kind.CLANG,
      "Polly, stripmine, no tiling",
      "-O3 -mllvm -polly -mllvm -polly-vectorizer=stripmine -mllvm -polly-tiling=false"),
  GCC(Kind.GCC, "gcc -O3", "-O3"),
  PGO(Kind.PGO, "clang -O3 with its PGO", "-O3"),
  TUNED(Kind.TUNER, "Milestone", "--search guided"),
  NO_POLLY(Kind.TUNER, "Milestone without Polly", "--search guided --without polly"),
  NO_PROFILE(Kind.TUNER, "Milestone without a profile", "--search guided --without use-profile"),
  RANDOM(Kind.TUNER, "random search", "--search random"),
  RANDOM_TWICE(Kind.TUNER, "random search, twice the trials", "--search random");

  enum Kind {
    CLANG,
    GCC,
    /** Clang, with a profile of the input that is timed. */
    PGO,
    /** Stock's program under another name. */
    COPY,
    TUNER
  }

  private final Kind kind;
  private final String label;
  private final String setting;

  SpeedRow(Kind kind, String label, String setting) {
    this.kind = kind;
    this.label = label;
    this.setting = setting;
  }

  Kind kind() {
    return kind;
  }

  String label() {
    return label;
  }

  /** A peer's flags, or the options of {@code milestone tune}. */
  String setting() {
    return setting;
  }

  /** Whether the row runs when none is named. Each group gets the ablation that matters to it. */
  boolean isUsualFor(Group group) {
    return switch (this) {
      case NO_POLLY -> group == Group.KERNELS;
      case NO_PROFILE -> group == Group.PROGRAMS;
      default -> true;
    };
  }

  /** Both random searches work in one folder, so that the longer reuses the shorter's trials. */
  String folder() {
    return (this == RANDOM_TWICE ? RANDOM : this).toString();
  }

  /** The name on the command line and in JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
