package dev.milestone.lab.bench;

import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Generated C files that are extreme in one way each. The same shape always gives the same text.
 */
public enum Shape {
  /** 1,000 lines in functions of 20, which call each other. */
  USUAL,
  /** Ten times the usual file. */
  TENFOLD,
  /** 100,000 lines. */
  LONG_FILE,
  /** One function just under the size above which a function gets no recipe. */
  LARGE_FUNCTION,
  /** One function of more than 50,000 instructions after optimisation. */
  HUGE_FUNCTION,
  /** 20,000 functions of one statement. */
  TINY_FUNCTIONS;

  private static final int LINES_PER_FUNCTION = 20;

  /** The source, with the given percentage of its functions or statements. */
  public String source(int percent) {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text =
        new StringBuilder("extern unsigned table[64];\nunsigned other(unsigned);\n");
    switch (this) {
      case USUAL -> ordinary(10 * percent, random, text);
      case TENFOLD -> ordinary(100 * percent, random, text);
      case LONG_FILE -> ordinary(1000 * percent, random, text);
      case LARGE_FUNCTION -> function(0, 75 * percent, random, text);
      case HUGE_FUNCTION -> function(0, 102 * percent, random, text);
      case TINY_FUNCTIONS -> tiny(200 * percent, random, text);
    }
    return text.toString();
  }

  private static void ordinary(int lines, SplittableRandom random, StringBuilder text) {
    for (int index = 0; index * LINES_PER_FUNCTION < lines; index++) {
      function(index, LINES_PER_FUNCTION - 4, random, text);
    }
  }

  private static void function(
      int index, int statements, SplittableRandom random, StringBuilder text) {
    text.append("unsigned f" + index + "(unsigned *p, unsigned a) {\n  unsigned b = *p;\n");
    for (int left = statements; left > 0; left--) {
      int cell = random.nextInt(64);
      int number = random.nextInt(3, 1000);
      // Ordinary files have loops. Thousands in one function would measure only stock's weakness.
      String statement =
          switch (random.nextInt(statements < LINES_PER_FUNCTION ? 7 : 5)) {
            case 0 -> "a = (a ^ p[" + cell + "]) * " + number + " + b;";
            case 1 -> "table[" + cell + "] += (a >> 3) ^ b;";
            case 2 -> "if (b % " + number + " < a) p[" + cell + "] = other(a - b);";
            case 3 -> "b += a < " + number + " ? a * b : b >> 1;";
            case 4 -> "b ^= other(table[" + cell + "] + a) + " + number + ";";
            case 5 -> "for (unsigned i = 0; i < a; i++) b += p[i] * " + number + ";";
            default -> index == 0 ? "a++;" : "a += f" + random.nextInt(index) + "(p + 1, b);";
          };
      text.append("  ").append(statement).append('\n');
    }
    text.append("  return a + b;\n}\n");
  }

  /** Many of them are twins, and many have the same form, which is hard on function merging. */
  private static void tiny(int functions, SplittableRandom random, StringBuilder text) {
    for (int index = 0; index < functions; index++) {
      text.append("unsigned f" + index + "(unsigned a) { return a * " + random.nextInt(3, 1000));
      text.append(" + table[" + random.nextInt(64) + "]; }\n");
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
