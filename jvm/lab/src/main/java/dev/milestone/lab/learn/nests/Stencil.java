package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Code.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The production of sweeps over a grid, in which each point takes from its neighbours. Every rule
 * is an average, an extreme or a stable exchange, so any number of sweeps stays bounded.
 */
final class Stencil {
  private final Draft draft;
  private final Dice dice;
  private final List<Extent> shape;
  private final List<String> counters;
  private final List<Integer> centre;
  private final List<List<Integer>> neighbours = new ArrayList<>();
  private final List<Range> interior = new ArrayList<>();

  Stencil(Draft draft) {
    this.draft = draft;
    dice = draft.dice;
    int rank = dice.any(1, 2, 2, 2, 3);
    shape = draft.anyShape(rank);
    counters = Draft.COUNTERS.subList(0, rank);
    centre = Collections.nCopies(rank, 0);
    int reach = dice.oneIn(rank == 1 ? 2 : 6) ? 2 : 1;
    draft.edges = 2 * reach;
    drawNeighbours(reach);
    for (int d = 0; d < rank; d++) {
      interior.add(new Range(counters.get(d), Extent.of(reach), shape.get(d).plus(-reach)));
    }
    if (dice.oneIn(8)) {
      Collections.reverse(interior);
    }
  }

  /** A star, a box or a random part of one. */
  private void drawNeighbours(int reach) {
    boolean isStar = !dice.oneIn(3);
    boolean isWhole = isStar ? !dice.oneIn(5) : counters.size() * reach <= 2 && dice.oneIn(2);
    List<List<Integer>> box = List.of(List.of());
    for (int d = 0; d < counters.size(); d++) {
      List<List<Integer>> longer = new ArrayList<>();
      for (List<Integer> start : box) {
        for (int offset = -reach; offset <= reach; offset++) {
          List<Integer> point = new ArrayList<>(start);
          point.add(offset);
          longer.add(point);
        }
      }
      box = longer;
    }
    for (List<Integer> point : box) {
      long axes = point.stream().filter(offset -> offset != 0).count();
      if (axes == 1 || (axes > 1 && !isStar)) {
        neighbours.add(point);
      }
    }
    int kept = isWhole ? neighbours.size() : dice.between(2, Math.min(8, neighbours.size()));
    while (neighbours.size() > kept) {
      neighbours.remove(dice.between(0, neighbours.size() - 1));
    }
  }

  List<Code> write() {
    Array grid = draft.array(shape);
    List<Code> step = new ArrayList<>();
    int scheme = dice.between(draft.type.isReal() ? 0 : 2, 8);
    boolean isRepeated = !dice.oneIn(4);
    if (scheme < 2) {
      exchange(grid, step);
    } else if (scheme < 4) {
      step.addAll(sweep(grid, rule(grid)));
    } else {
      Array next = draft.array(shape);
      String rule = rule(grid);
      step.addAll(sweep(next, rule));
      if (scheme < 7) {
        step.addAll(sweep(grid, rule.replace(grid.name() + "[", next.name() + "[")));
      } else if (scheme < 8) {
        step.addAll(sweep(grid, "$ = " + at(next, centre) + ";"));
      } else {
        isRepeated = false;
      }
    }
    draft.offer(grid, Draft.DIGITS_OF_A_SUM);
    return isRepeated
        ? Code.nest(List.of(new Range("t", Extent.ZERO, draft.size(Draft.STEPS))), step)
        : step;
  }

  private List<Code> sweep(Array target, String rule) {
    return Code.nest(interior, List.of(draft.assign(at(target, centre), rule)));
  }

  private String rule(Array from) {
    List<String> values = new ArrayList<>();
    neighbours.forEach(offsets -> values.add(at(from, offsets).text()));
    String own = at(from, centre).text();
    Type type = draft.type;
    if (type.isReal() && dice.oneIn(3)) {
      String rate = dice.oneIn(3) ? at(draft.array(shape), centre).text() : draft.factor();
      return "$ = %s + %s * (%s * (%s) - %s);"
          .formatted(own, rate, type.literal(1.0 / values.size()), String.join(" + ", values), own);
    }
    if (!dice.oneIn(4)) {
      values.add(dice.between(0, values.size()), own);
    }
    String sum = "(" + String.join(" + ", values) + ")";
    if (dice.oneIn(type.isReal() ? 16 : 3)) {
      String best = draft.local();
      StringBuilder text = new StringBuilder(type.local() + " " + best + " = " + own + ";");
      values.forEach(value -> text.append(" if (%1$s > %2$s) %2$s = %1$s;".formatted(value, best)));
      return text + " $ = " + best + ";";
    }
    if (!type.isReal() || dice.oneIn(5)) {
      return "$ = " + sum + " / " + values.size() + ";";
    }
    String source =
        dice.oneIn(5) ? " + " + draft.factor() + " * " + at(draft.array(shape), centre) : "";
    String value =
        dice.oneIn(3) ? weighted(values) : type.literal(1.0 / values.size()) + " * " + sum;
    return "$ = " + value + source + ";";
  }

  private String weighted(List<String> values) {
    int[] weights = values.stream().mapToInt(value -> dice.between(1, 4)).toArray();
    double total = IntStream.of(weights).sum();
    return String.join(
        " + ",
        IntStream.range(0, weights.length)
            .mapToObj(v -> draft.type.literal(weights[v] / total) + " * " + values.get(v))
            .toList());
  }

  /** Fields that each move by the grid's differences, and the grid by their adjoints. */
  private void exchange(Array grid, List<Code> step) {
    List<String> returns = new ArrayList<>();
    String rate = draft.type.literal(dice.any(0.1, 0.25, 0.4));
    for (List<Integer> offsets : dice.shuffled(neighbours).subList(0, dice.between(1, 2))) {
      Array field = draft.array(shape);
      String change = "$ += %s * (%s - %s);".formatted(rate, at(grid, offsets), at(grid, centre));
      step.addAll(sweep(field, change));
      returns.add(
          at(field, offsets.stream().map(offset -> -offset).toList()) + " - " + at(field, centre));
    }
    step.addAll(sweep(grid, "$ -= " + rate + " * (" + String.join(" + ", returns) + ");"));
  }

  private Element at(Array array, List<Integer> offsets) {
    return draft.at(
        array,
        IntStream.range(0, counters.size())
            .mapToObj(d -> Extent.shifted(counters.get(d), offsets.get(d)))
            .toList());
  }
}
