package dev.milestone.lab.build;

import dev.milestone.core.MilestoneException;

/**
 * The compiler that a build is tuned with.
 *
 * @param name clang, or what a GCC is called in PATH; driver.bash knows the same names
 */
public record Toolchain(String name) {
  public static final Toolchain CLANG = new Toolchain("clang");
  public static final Toolchain GCC = new Toolchain("gcc");

  public Toolchain {
    if (!name.matches("clang|(\\w[\\w.-]*-)?gcc(-[\\d.]+)?")) {
      throw new MilestoneException(
          "bad value '%s' for --compiler; expected clang, gcc, or the name of a GCC in PATH, such as gcc-12 or arm-none-eabi-gcc"
              .formatted(name));
    }
  }

  public boolean isGcc() {
    return !equals(CLANG);
  }

  /** What a plan calls it: nothing, unless it is a GCC. */
  public String inPlans() {
    return isGcc() ? name : "";
  }

  /** Of a GCC, its name for C++. */
  public String cxx() {
    return name.replaceFirst("gcc([-\\d.]*)$", "g++$1");
  }

  @Override
  public String toString() {
    return name;
  }
}
