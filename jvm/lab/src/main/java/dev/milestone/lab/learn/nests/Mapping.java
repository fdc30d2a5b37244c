package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Array.Contents;
import dev.milestone.lab.learn.nests.Code.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The production of element-wise work: expressions over arrays that may be transposed, broadcast or
 * gathered, stored plainly, under a condition, or scattered.
 */
final class Mapping {
  private final Draft draft;
  private final Dice dice;
  private final Type type;
  private final Optional<Array> earlier;
  private final List<Extent> shape;
  private final List<String> counters;

  Mapping(Draft draft) {
    this.draft = draft;
    dice = draft.dice;
    type = draft.type;
    earlier = draft.latest();
    shape = earlier.map(Array::shape).orElseGet(() -> draft.anyShape(dice.any(1, 1, 2, 2, 2, 3)));
    counters = Draft.COUNTERS.subList(0, shape.size());
  }

  List<Code> write() {
    Map<String, Extent> sizes = new HashMap<>();
    counters.forEach(counter -> sizes.put(counter, shape.get(counters.indexOf(counter))));
    List<Range> ranges =
        Bounds.draw(draft, dice.oneIn(6) ? dice.shuffled(counters) : counters, sizes, 12);
    List<Code> body = new ArrayList<>(List.of(statement()));
    if (dice.oneIn(5)) {
      body.add(statement());
    }
    return Code.nest(ranges, body);
  }

  /** An earlier result is only ever scaled or added to, so that it cannot overflow. */
  private Code statement() {
    String value = expression(earlier.isPresent() ? dice.between(0, 1) : dice.any(1, 1, 2));
    if (earlier.isPresent()) {
      value = draft.read(draft.at(earlier.get(), counters)) + dice.any(" + ", " - ", " * ") + value;
    }
    if (dice.oneIn(8)) {
      Element bin = draft.at(draft.array(List.of(draft.size("n"))), List.of(place()));
      return draft.assign(bin, "$ += " + (type.isReal() ? value : "(" + value + ") & 7") + ";");
    }
    Array result = draft.array(shape);
    draft.offer(result, earlier.map(draft::digitsOf).orElse(0) + Draft.DIGITS_OF_A_SUM);
    boolean fades = type.isReal() && earlier.isEmpty() && dice.oneIn(2);
    String update = fades ? "$ = $ * " + draft.factor() + " + " : type.isReal() ? "$ += " : "$ ^= ";
    String guard = dice.oneIn(7) ? "if (" + condition() + ") " : "";
    return draft.assign(draft.at(result, counters), guard + dice.any("$ = ", update) + value + ";");
  }

  /** Positive, given inputs that are. */
  private String expression(int depth) {
    if (depth == 0) {
      return leaf();
    }
    String left = expression(depth - 1);
    int operation = dice.between(0, 9);
    if (operation == 0 && type.isReal()) {
      return type.call(dice.any("sqrt", "sqrt", "exp", "sin", "log1p"), left);
    }
    String right = dice.oneIn(4) ? constant() : expression(dice.between(0, depth - 1));
    return switch (operation) {
      case 1 -> "(" + condition() + " ? " + left + " : " + right + ")";
      case 2 ->
          type.isReal() ? left + " / (1 + " + right + ")" : "((" + left + " + " + right + ") >> 1)";
      case 3, 4, 5 -> left + " * " + right;
      default -> "(" + left + " + " + right + ")";
    };
  }

  private String condition() {
    return leaf() + dice.any(" < ", " > ") + constant();
  }

  private String constant() {
    return type.isReal() ? draft.factor() : String.valueOf(dice.between(1, 6));
  }

  private String leaf() {
    if (dice.oneIn(12)) {
      return draft.at(draft.array(List.of(draft.size("n"))), List.of(place())).text();
    }
    List<String> subscripts =
        dice.oneIn(3)
            ? List.of(dice.among(counters))
            : dice.oneIn(4) ? dice.shuffled(counters) : counters;
    List<Extent> own = subscripts.stream().map(s -> shape.get(counters.indexOf(s))).toList();
    return draft.at(draft.array(own), subscripts).text();
  }

  private String place() {
    return draft.at(draft.array(shape, Type.INT, Contents.PLACES), counters).text();
  }
}
