package dev.milestone.lab.corpus;

import java.util.List;

/** GCC's test suite, as far as Milestone uses it. */
public final class GccTestSuite {
  /** The self-checking programs, within the package's files. */
  public static final String TORTURE = "gcc-12.2.0/gcc/testsuite/gcc.c-torture/execute";

  public static final Origin.Debian ORIGIN =
      new Origin.Debian(
          "gcc-12-source",
          "12.2.0-14+deb12u1",
          "usr/src/gcc-12/gcc-12.2.0-dfsg.tar.xz",
          List.of(TORTURE, "gcc-12.2.0/gcc/testsuite/gcc.dg"));

  private GccTestSuite() {}
}
