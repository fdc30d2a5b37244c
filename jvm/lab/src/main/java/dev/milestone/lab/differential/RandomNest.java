package dev.milestone.lab.differential;

import dev.milestone.lab.learn.nests.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The body of one function of {@link NestPrograms}: loop nests that are affine or nearly so. No
 * counter leaves 0 to n + 4, and so no subscript leaves -4 to 2n + 9.
 */
final class RandomNest {
  private static final int DEEPEST = 4;

  private final RandomGenerator random;
  private final Dice dice;
  private final boolean isReal;

  /** One nest in three has what an optimiser must refuse, or is likely to get wrong. */
  private final boolean isAwkward;

  /**
   * Whether columns come in pairs, as those of complex numbers do, which the vectoriser gathers.
   */
  private final boolean isPaired;

  private final String counterType;
  private final StringBuilder text = new StringBuilder();
  private final List<String> counters = new ArrayList<>();
  private final List<String> scalars = new ArrayList<>();
  private int statementsLeft;

  RandomNest(RandomGenerator random, boolean isReal) {
    this.random = random;
    dice = new Dice(random);
    this.isReal = isReal;
    isAwkward = dice.oneIn(3);
    isPaired = dice.oneIn(6);
    counterType =
        isAwkward
            ? dice.any("int", "unsigned", "unsigned long", "short", "unsigned char")
            : dice.any("int", "int", "long", "unsigned long");
    statementsLeft = random.nextInt(2, 6);
  }

  String write() {
    boolean swaps = dice.oneIn(6);
    if (swaps) {
      line("for (int t = 0; t < 3; t++) {");
    }
    do {
      loop(dice.oneIn(8) ? DEEPEST : random.nextInt(2, DEEPEST));
    } while (statementsLeft > 0 && dice.oneIn(3));
    if (swaps) {
      line("T *old = a; a = b; b = old; }");
    }
    return text.toString();
  }

  private void loop(int depth) {
    String counter = "i" + counters.size();
    String outer = counters.isEmpty() ? "m" : dice.among(counters);
    String low = dice.oneIn(5) ? dice.any(outer, outer + " + 1") : dice.any("0", "0", "1");
    String high =
        dice.oneIn(5) && !low.startsWith(outer) ? dice.any(outer, outer + " + 1") : bound();
    line(
        dice.oneIn(8)
            ? "for (%1$s %2$s = %4$s; %2$s-- > %3$s;) {".formatted(counterType, counter, low, high)
            : "for (%1$s %2$s = %3$s; %2$s < %4$s; %2$s += %5$d) {"
                .formatted(counterType, counter, low, high, dice.oneIn(10) ? 2 : 1));
    counters.add(counter);
    if (depth == 1) {
      do {
        statement();
      } while (statementsLeft > 0 && dice.oneIn(3));
    } else {
      around(depth - 1);
    }
    counters.remove(counter);
    line("}");
  }

  /** Inner loops, perhaps with statements between them and a scalar that they sum into. */
  private void around(int depth) {
    String scalar = "s" + counters.size();
    boolean sums = dice.oneIn(depth == 1 ? 2 : 6);
    if (sums) {
      line("T " + scalar + " = " + dice.any("0", element(dice.any("a", "b"))) + ";");
      scalars.add(scalar);
    } else if (statementsLeft > 1 && dice.oneIn(4)) {
      statement();
    }
    loop(depth);
    if (statementsLeft > 0 && dice.oneIn(4)) {
      loop(depth);
    }
    if (sums) {
      line(ownElement("a") + " = " + dice.any(scalar, scalar + " * HALF + " + element("b")) + ";");
      scalars.remove(scalar);
    }
  }

  private String bound() {
    return isAwkward && dice.oneIn(3)
        ? dice.any("n / 2", "(n < m ? n : m)", "(n > m ? n : m)", "n % 8", "(signed char)(n + 256)")
        : dice.any("n", "n", "n", "m", "9");
  }

  private void statement() {
    statementsLeft--;
    if (isAwkward && dice.oneIn(8)) {
      line(dice.any("if (" + element("c") + " < HALF / 8) break;", "seen = seen * 3 + 1;"));
    }
    String target =
        !scalars.isEmpty() && !dice.oneIn(4)
            ? dice.among(scalars)
            : dice.oneIn(10)
                ? "out"
                : dice.oneIn(3) ? element(dice.any("a", "a", "b")) : ownElement("a");
    String value = value();
    String guard = dice.oneIn(4) ? "if (" + condition() + ") " : "";
    line(
        guard
            + switch (random.nextInt(6)) {
              case 0 -> target + " = " + value + ";";
              case 1 -> "if (" + value + " < " + target + ") " + target + " = " + value + ";";
              case 2 -> target + " = " + target + " * HALF + " + value + ";";
              default -> target + dice.any(" += ", " -= ") + value + ";";
            });
  }

  private String condition() {
    String counter = dice.among(counters);
    return dice.any(
        counter + " != " + dice.among(counters) + " + 1",
        counter + dice.any(" < m", " >= m / 2", " <= " + dice.among(counters), " > 3"),
        counter + " % 2",
        element("c") + " < " + element("b"));
  }

  /** At most one factor can have been written, so that few values overflow. */
  private String value() {
    String first = element(dice.any("a", "b", "b", "c"));
    return switch (random.nextInt(7)) {
      case 0 -> "(" + first + " + " + element("a") + ") * HALF";
      case 1 -> "(T)" + dice.among(counters) + " * HALF + HALF";
      case 2 -> isReal ? "ROOT(" + first + ")" : "(" + first + " >> 3)";
      default -> first + " * " + element("c");
    };
  }

  /** An element that two of the counters name plainly, as most writes do. */
  private String ownElement(String array) {
    int row = random.nextInt(counters.size());
    int column = (row + random.nextInt(1, Math.max(2, counters.size()))) % counters.size();
    return "AT(%s, %s, %s)"
        .formatted(array, counters.get(row), isPaired ? paired() : counters.get(column));
  }

  private String element(String array) {
    return "AT(%s, %s, %s)"
        .formatted(array, dice.oneIn(6) ? "0" : subscript(), isPaired ? paired() : subscript());
  }

  private String paired() {
    return "2 * (INDEX)" + counters.get(counters.size() - 1) + dice.any("", " + 1");
  }

  private String subscript() {
    String counter = "(INDEX)" + dice.among(counters);
    if (isAwkward && dice.oneIn(6)) {
      return dice.any(
          "order[" + counter + "]", counter + " / 2", "n - " + counter, counter + " % 3");
    }
    return dice.oneIn(3)
        ? dice.any(
            counter + " + 1", counter + " - 1", counter + " + (INDEX)" + dice.among(counters), "2")
        : counter;
  }

  private void line(String code) {
    text.append("  ".repeat(1 + counters.size())).append(code).append('\n');
  }
}
