package dev.milestone.lab.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The body of one function of {@link NestPrograms}: loop nests that are affine or nearly so. No
 * counter leaves 0 to n + 4, and so no subscript leaves -4 to 2n + 8.
 */
final class RandomNest {
  private static final int DEEPEST = 4;

  private final RandomGenerator random;
  private final boolean isReal;

  /** One nest in three has what an optimiser must refuse, or is likely to get wrong. */
  private final boolean isAwkward;

  private final String counterType;
  private final StringBuilder text = new StringBuilder();
  private final List<String> counters = new ArrayList<>();
  private final List<String> scalars = new ArrayList<>();
  private int statementsLeft;

  RandomNest(RandomGenerator random, boolean isReal) {
    this.random = random;
    this.isReal = isReal;
    isAwkward = oneIn(3);
    counterType =
        isAwkward
            ? any("int", "unsigned", "unsigned long", "short", "unsigned char")
            : any("int", "int", "long", "unsigned long");
    statementsLeft = random.nextInt(2, 6);
  }

  String write() {
    boolean swaps = oneIn(6);
    if (swaps) {
      line("for (int t = 0; t < 3; t++) {");
    }
    do {
      loop(oneIn(8) ? DEEPEST : random.nextInt(2, DEEPEST));
    } while (statementsLeft > 0 && oneIn(3));
    if (swaps) {
      line("T *old = a; a = b; b = old; }");
    }
    return text.toString();
  }

  private void loop(int depth) {
    String counter = "i" + counters.size();
    String outer = counters.isEmpty() ? "m" : any(counters);
    String low = oneIn(5) ? any(outer, outer + " + 1") : any("0", "0", "1");
    String high = oneIn(5) && !low.startsWith(outer) ? any(outer, outer + " + 1") : bound();
    line(
        oneIn(8)
            ? "for (%1$s %2$s = %4$s; %2$s-- > %3$s;) {".formatted(counterType, counter, low, high)
            : "for (%1$s %2$s = %3$s; %2$s < %4$s; %2$s += %5$d) {"
                .formatted(counterType, counter, low, high, oneIn(10) ? 2 : 1));
    counters.add(counter);
    if (depth == 1) {
      do {
        statement();
      } while (statementsLeft > 0 && oneIn(3));
    } else {
      around(depth - 1);
    }
    counters.remove(counter);
    line("}");
  }

  /** Inner loops, perhaps with statements between them and a scalar that they sum into. */
  private void around(int depth) {
    String scalar = "s" + counters.size();
    boolean sums = oneIn(depth == 1 ? 2 : 6);
    if (sums) {
      line("T " + scalar + " = " + any("0", element(any("a", "b"))) + ";");
      scalars.add(scalar);
    } else if (statementsLeft > 1 && oneIn(4)) {
      statement();
    }
    loop(depth);
    if (statementsLeft > 0 && oneIn(4)) {
      loop(depth);
    }
    if (sums) {
      line(ownElement("a") + " = " + any(scalar, scalar + " * HALF + " + element("b")) + ";");
      scalars.remove(scalar);
    }
  }

  private String bound() {
    return isAwkward && oneIn(3)
        ? any("n / 2", "(n < m ? n : m)", "(n > m ? n : m)", "n % 8", "(signed char)(n + 256)")
        : any("n", "n", "n", "m", "9");
  }

  private void statement() {
    statementsLeft--;
    if (isAwkward && oneIn(8)) {
      line(any("if (" + element("c") + " < HALF / 8) break;", "seen = seen * 3 + 1;"));
    }
    String target =
        !scalars.isEmpty() && !oneIn(4)
            ? any(scalars)
            : oneIn(10) ? "out" : oneIn(3) ? element(any("a", "a", "b")) : ownElement("a");
    String value = value();
    String guard = oneIn(4) ? "if (" + condition() + ") " : "";
    line(
        guard
            + switch (random.nextInt(6)) {
              case 0 -> target + " = " + value + ";";
              case 1 -> "if (" + value + " < " + target + ") " + target + " = " + value + ";";
              case 2 -> target + " = " + target + " * HALF + " + value + ";";
              default -> target + any(" += ", " -= ") + value + ";";
            });
  }

  private String condition() {
    String counter = any(counters);
    return any(
        counter + " != " + any(counters) + " + 1",
        counter + any(" < m", " >= m / 2", " <= " + any(counters), " > 3"),
        counter + " % 2",
        element("c") + " < " + element("b"));
  }

  /** At most one factor can have been written, so that few values overflow. */
  private String value() {
    String first = element(any("a", "b", "b", "c"));
    return switch (random.nextInt(7)) {
      case 0 -> "(" + first + " + " + element("a") + ") * HALF";
      case 1 -> "(T)" + any(counters) + " * HALF + HALF";
      case 2 -> isReal ? "ROOT(" + first + ")" : "(" + first + " >> 3)";
      default -> first + " * " + element("c");
    };
  }

  /** An element that two of the counters name plainly, as most writes do. */
  private String ownElement(String array) {
    int row = random.nextInt(counters.size());
    int column = (row + random.nextInt(1, Math.max(2, counters.size()))) % counters.size();
    return "AT(%s, %s, %s)".formatted(array, counters.get(row), counters.get(column));
  }

  private String element(String array) {
    return "AT(%s, %s, %s)".formatted(array, oneIn(6) ? "0" : subscript(), subscript());
  }

  private String subscript() {
    String counter = "(INDEX)" + any(counters);
    if (isAwkward && oneIn(6)) {
      return any("order[" + counter + "]", counter + " / 2", "n - " + counter, counter + " % 3");
    }
    return oneIn(3)
        ? any(counter + " + 1", counter + " - 1", counter + " + (INDEX)" + any(counters), "2")
        : counter;
  }

  private boolean oneIn(int cases) {
    return random.nextInt(cases) == 0;
  }

  private String any(String... choices) {
    return any(List.of(choices));
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String code) {
    text.append("  ".repeat(1 + counters.size())).append(code).append('\n');
  }
}
