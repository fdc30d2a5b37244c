package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Array.Contents;
import dev.milestone.lab.learn.nests.Code.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * The production of scans and dynamic programmes: each cell of a table comes from cells that are
 * already filled. The edges are never changed, so every call computes the same.
 */
final class Recurrence {
  private final Draft draft;
  private final Dice dice;
  private final Array table;
  private final List<String> cell;
  private final boolean isTransposed;

  Recurrence(Draft draft) {
    this.draft = draft;
    dice = draft.dice;
    cell = Draft.COUNTERS.subList(0, dice.oneIn(8) ? 1 : 2);
    table = draft.array(draft.anyShape(cell.size()));
    isTransposed = cell.size() == 2 && dice.oneIn(5);
  }

  List<Code> write() {
    List<String> earlier = new ArrayList<>();
    int margin = 1;
    if (cell.size() == 1) {
      margin = dice.between(1, 2);
      for (int back = 1; back <= margin; back++) {
        earlier.add(at("i - " + back));
      }
    } else if (dice.oneIn(4)) {
      margin = 3;
      Array steps = draft.array(table.shape().subList(0, 1), Type.INT, Contents.STEPS);
      earlier.add(at("i - 1", "j"));
      earlier.add(at("i - 1", "j - " + draft.at(steps, List.of("i"))));
    } else {
      String third = isTransposed || dice.oneIn(2) ? at("i", "j - 1") : at("i - 1", "j + 1");
      List<String> all = List.of(at("i - 1", "j"), at("i - 1", "j - 1"), third);
      earlier.addAll(
          dice.oneIn(3)
              ? List.of(dice.any(at("i - 1", "j"), at("i", "j - 1")))
              : dice.shuffled(all).subList(0, dice.any(2, 3, 3)));
    }
    draft.edges = margin;
    List<Range> ranges = new ArrayList<>();
    for (int d = 0; d < cell.size(); d++) {
      Extent end = table.shape().get(d).plus(String.join("", earlier).contains("j + 1") ? -d : 0);
      ranges.add(isTransposed ? 0 : d, new Range(cell.get(d), Extent.of(margin), end));
    }
    boolean isLinear = earlier.size() == 1 || (draft.type.isReal() && dice.oneIn(2));
    List<Code> body = isLinear ? linear(earlier) : choice(earlier);
    draft.offer(table, Draft.DIGITS_OF_A_SUM);
    return Code.nest(ranges, body);
  }

  private List<Code> linear(List<String> earlier) {
    String past = String.join(" + ", earlier);
    if (earlier.size() > 1) {
      past = draft.type.literal(0.9 / earlier.size()) + " * (" + past + ")";
    } else if (draft.type.isReal() && !dice.oneIn(3)) {
      past = (dice.oneIn(2) ? draft.factor() : input(cell)) + " * " + past;
    }
    return List.of(draft.assign(draft.at(table, cell), "$ = " + past + " + " + input(cell) + ";"));
  }

  /** The best of the earlier cells, each at some price. */
  private List<Code> choice(List<String> earlier) {
    Element target = draft.at(table, cell);
    String comparison = dice.any("<", ">");
    Object best = dice.oneIn(3) ? target : draft.local();
    String declaration = best.equals(target) ? "" : draft.type.local() + " ";
    List<Code> body = new ArrayList<>();
    body.add(
        draft.assign(best, declaration + "$ = " + earlier.get(0) + dice.any("", " + 1") + ";"));
    boolean paysLast = !best.equals(target) && dice.oneIn(3);
    for (int e = 1; e < earlier.size(); e++) {
      String price = paysLast ? "" : e == 1 ? " + " + price() : dice.any("", " + 1");
      body.add(draft.keepBest(best, comparison, earlier.get(e) + price));
    }
    if (paysLast && dice.oneIn(2)) {
      body.add(
          draft.assign(
              target, "if " + test() + " $ = " + earlier.get(0) + " + 2; else $ = " + best + ";"));
    } else if (!best.equals(target)) {
      body.add(draft.assign(target, "$ = " + best + (paysLast ? " + " + price() : "") + ";"));
    }
    return body;
  }

  private String price() {
    return dice.oneIn(3) ? test() : input(dice.oneIn(2) ? cell : List.of(dice.among(cell)));
  }

  private String test() {
    String relation = draft.type.isReal() ? " < " : dice.any(" == ", " != ");
    return "("
        + input(cell.subList(0, 1))
        + relation
        + input(cell.subList(cell.size() - 1, cell.size()))
        + ")";
  }

  private String input(List<String> subscripts) {
    List<Extent> shape = subscripts.stream().map(s -> table.shape().get(cell.indexOf(s))).toList();
    return draft.at(draft.array(shape), subscripts).text();
  }

  private String at(String... subscripts) {
    return draft.at(table, List.of(subscripts)).text();
  }
}
