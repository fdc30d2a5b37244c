package dev.milestone.lab.learn.nests;

import java.util.List;

/** How a reduction combines its operands, and gathers the terms. */
enum Semiring {
  PRODUCTS,
  DISTANCES,
  LEAST_SUM,
  GREATEST_SUM,
  GREATEST_LEAST,
  BITS,
  COUNT;

  /** A result that is also an operand takes only those under which it stays bounded. */
  static Semiring draw(Draft draft, boolean isFedBack) {
    Dice dice = draft.dice;
    if (draft.type.isReal() && !dice.oneIn(5)) {
      return PRODUCTS;
    }
    Semiring own =
        draft.type.isReal()
            ? LEAST_SUM
            : draft.type == Type.BYTE || dice.oneIn(2) ? BITS : LEAST_SUM;
    return isFedBack
        ? dice.any(own, own, LEAST_SUM, GREATEST_LEAST)
        : dice.any(own, PRODUCTS, PRODUCTS, DISTANCES, DISTANCES, LEAST_SUM, GREATEST_SUM, COUNT);
  }

  String identity() {
    return this == LEAST_SUM ? "100" : "0";
  }

  Code accumulate(Draft draft, Object sum, List<Element> operands) {
    Dice dice = draft.dice;
    List<String> values = operands.stream().map(draft::read).toList();
    String x = values.get(0);
    String y = values.size() > 1 ? values.get(1) : draft.type.isReal() ? draft.factor() : "3";
    return switch (this) {
      case PRODUCTS -> {
        String scale = draft.type.isReal() && dice.oneIn(5) ? draft.factor() + " * " : "";
        String update = dice.any("$ += ", "$ += ", "$ = $ + ", "$ -= ");
        yield draft.assign(sum, update + scale + String.join(" * ", values) + ";");
      }
      case DISTANCES -> {
        String gap = x + " - " + y;
        String size = draft.type.isReal() ? draft.type.call("fabs", gap) : "abs(" + gap + ")";
        yield draft.assign(sum, "$ += " + dice.any(size, "(" + gap + ") * (" + gap + ")") + ";");
      }
      case LEAST_SUM -> draft.keepBest(sum, "<", x + " + " + y);
      case GREATEST_SUM -> draft.keepBest(sum, ">", String.join(" + ", values));
      case GREATEST_LEAST ->
          draft.keepBest(sum, ">", "(%1$s < %2$s ? %1$s : %2$s)".formatted(x, y));
      case BITS ->
          draft.assign(
              sum,
              dice.any(
                      "$ |= %s & %s;",
                      "$ ^= %s & %s;", "$ = $ || (%s && %s);", "if (%s && %s) $ = 1;")
                  .formatted(x, y));
      case COUNT ->
          draft.assign(
              sum, dice.any("$ += %s > %s;", "if (%1$s > %2$s) $ += %1$s;").formatted(x, y));
    };
  }
}
