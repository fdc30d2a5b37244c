package dev.milestone.lab.build;

import java.util.Locale;

/** The compiler that a build is tuned with. */
public enum Toolchain {
  CLANG,
  GCC;

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
