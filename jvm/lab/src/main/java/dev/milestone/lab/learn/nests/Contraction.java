package dev.milestone.lab.learn.nests;

import dev.milestone.lab.learn.nests.Array.Contents;
import dev.milestone.lab.learn.nests.Code.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The production of reductions: some counters are summed over, in some semiring, and the rest name
 * the result. Operands may slide as a filter's window does, or be the result itself.
 */
final class Contraction {
  enum Form {
    PLAIN,
    WINDOWED,
    IN_PLACE
  }

  private final Draft draft;
  private final Dice dice;
  private final Form form;
  private final List<String> counters;
  private final List<String> free;
  private final List<String> summed;
  private final Map<String, Extent> sizes = new HashMap<>();
  private final Semiring semiring;

  Contraction(Draft draft, Form form) {
    this.draft = draft;
    this.form = form;
    dice = draft.dice;
    int depth =
        switch (form) {
          case PLAIN -> dice.oneIn(16) ? 1 : dice.any(2, 2, 2, 2, 3, 3, 3, 3, 3, 4);
          case WINDOWED -> dice.any(2, 2, 3, 4, 4);
          case IN_PLACE -> dice.any(2, 3, 3, 3, 3);
        };
    boolean sumsTwo =
        form == Form.WINDOWED ? depth == 4 : form == Form.PLAIN && dice.oneIn(depth == 4 ? 3 : 12);
    counters = Draft.COUNTERS.subList(0, depth);
    free = counters.subList(0, Math.max(0, depth - (sumsTwo ? 2 : 1)));
    summed = counters.subList(free.size(), depth);
    semiring = Semiring.draw(draft, form == Form.IN_PLACE);
  }

  List<Code> write() {
    List<Element> operands;
    Element target;
    if (form == Form.IN_PLACE) {
      counters.forEach(counter -> sizes.put(counter, draft.size("n")));
      target = draft.at(fedBack(free), free);
      operands = feedback(target);
    } else {
      operands = form == Form.WINDOWED ? window() : operands();
      List<String> subscripts = dice.oneIn(8) ? dice.shuffled(free) : free;
      target = draft.at(draft.array(shape(subscripts)), subscripts);
    }
    List<String> order =
        dice.oneIn(form == Form.IN_PLACE ? 2 : 3) ? dice.shuffled(counters) : counters;
    int shared = 0;
    while (free.contains(order.get(shared))) {
      shared++;
    }
    List<Range> ranges = Bounds.draw(draft, order, sizes, form == Form.IN_PLACE ? 2 : 9);
    List<Code> body = reduce(target, operands, ranges.subList(shared, ranges.size()));
    if (form != Form.IN_PLACE) {
      int digits = operands.stream().mapToInt(operand -> draft.digitsOf(operand.array())).sum();
      draft.offer(target.array(), 2 * digits + Draft.DIGITS_OF_A_SUM);
      if (shared > 0 && digits == 0 && semiring == Semiring.PRODUCTS && dice.oneIn(7)) {
        Code use = another(List.of(operands.get(0), target));
        body.addAll(Code.nest(ranges.subList(shared, ranges.size()), List.of(use)));
      }
    }
    return Code.nest(ranges.subList(0, shared), body);
  }

  /** The loops from the first that sums, with what prepares and finishes their results. */
  private List<Code> reduce(Element target, List<Element> operands, List<Range> ranges) {
    List<Range> results =
        ranges.stream()
            .map(Range::counter)
            .filter(free::contains)
            .map(counter -> new Range(counter, Extent.ZERO, sizeOf(counter)))
            .toList();
    boolean usesLocal = results.isEmpty() && (free.isEmpty() || dice.oneIn(3));
    boolean restarts = form != Form.IN_PLACE && !dice.oneIn(3);
    // A result that each call scales would fade into denormals wherever its sum is empty or zero.
    boolean mayScale =
        isRealSum()
            && operands.stream().allMatch(operand -> draft.digitsOf(operand.array()) == 0)
            && ranges.stream().allMatch(range -> range.covers(sizeOf(range.counter())));
    Object sum = usesLocal ? draft.local() : target;
    List<Code> code = new ArrayList<>();
    if (usesLocal) {
      String start = restarts ? semiring.identity() : target.text();
      code.add(draft.assign(sum, draft.type.local() + " $ = " + start + ";"));
    } else if (restarts) {
      boolean scales = mayScale && dice.oneIn(3);
      String start = scales ? "$ *= " + draft.factor() : "$ = " + semiring.identity();
      code.addAll(Code.nest(results, List.of(draft.assign(target, start + ";"))));
    }
    List<Code> inner = new ArrayList<>(List.of(semiring.accumulate(draft, sum, operands)));
    if (form == Form.PLAIN && counters.size() > 1 && dice.oneIn(counters.size() == 2 ? 4 : 10)) {
      inner.add(another(List.of(operands.get(0), input(List.of(dice.among(counters))))));
    }
    code.addAll(Code.nest(ranges, inner));
    boolean finishes = form == Form.IN_PLACE ? isRealSum() : mayScale && restarts;
    String result = finishes && dice.oneIn(2) ? finished(sum, target) : sum.toString();
    if (!result.equals(target.text())) {
      code.addAll(Code.nest(results, List.of(draft.assign(target, "$ = " + result + ";"))));
    }
    return code;
  }

  private boolean isRealSum() {
    return draft.type.isReal() && semiring == Semiring.PRODUCTS;
  }

  private String finished(Object sum, Element target) {
    if (form == Form.IN_PLACE) {
      String last = free.get(free.size() - 1);
      Array matrix = free.size() == 2 ? target.array() : fedBack(counters);
      String pivot = "1 + " + draft.at(matrix, List.of(last, last));
      return sum + " / " + (dice.oneIn(4) ? draft.type.call("sqrt", pivot) : "(" + pivot + ")");
    }
    if (sum.equals(target) && dice.oneIn(2)) {
      return sum.toString();
    }
    return switch (dice.between(0, 3)) {
      case 0 -> sum + " / " + sizeOf(summed.get(0)).text();
      case 1 ->
          sum.equals(target) ? sum + " * " + draft.factor() : sum + " + " + draft.factor() + " * $";
      case 2 -> draft.type.call("sqrt", draft.type.call("fabs", sum.toString()));
      default -> sum + " * " + draft.factor();
    };
  }

  /** A second sum in the same loops, whose result other counters name. */
  private Code another(List<Element> operands) {
    List<String> subscripts = new ArrayList<>(counters);
    subscripts.remove(dice.among(free.isEmpty() ? counters : free));
    return semiring.accumulate(
        draft, draft.at(draft.array(shape(subscripts)), subscripts), operands);
  }

  /** Deals the free counters out among the operands. The first may be an earlier result. */
  private List<Element> operands() {
    int count = dice.oneIn(8) ? 1 : isRealSum() && dice.oneIn(8) ? 3 : 2;
    List<List<String>> subscripts = new ArrayList<>();
    for (int operand = 0; operand < count; operand++) {
      List<String> own = new ArrayList<>();
      for (int f = 0; f < free.size(); f++) {
        if (f % count == operand || dice.oneIn(10)) {
          own.add(free.get(f));
        }
      }
      own.addAll(operand > 0 && dice.oneIn(4) ? List.of(dice.among(summed)) : summed);
      subscripts.add(
          dice.oneIn(operand == 0 && counters.size() > 2 ? 3 : 1) ? dice.shuffled(own) : own);
    }
    List<Element> operands = new ArrayList<>();
    Optional<Array> earlier = draft.latest();
    for (List<String> own : subscripts) {
      if (earlier.isPresent() && earlier.get().rank() == own.size()) {
        for (int d = 0; d < own.size(); d++) {
          sizes.put(own.get(d), earlier.get().shape().get(d));
        }
        operands.add(draft.at(earlier.get(), own));
        subscripts.remove(own);
        break;
      }
    }
    subscripts.forEach(own -> operands.add(input(own)));
    return operands;
  }

  /** A short array of weights, and one whose subscripts add a summed counter to a free one. */
  private List<Element> window() {
    Extent width = dice.oneIn(4) ? Extent.of(dice.any(3, 5, 7)) : draft.size(Draft.WIDTH);
    summed.forEach(counter -> sizes.put(counter, width));
    List<String> subscripts = new ArrayList<>(free);
    List<Extent> shape = new ArrayList<>(shape(free));
    int first = dice.between(0, free.size() - summed.size());
    boolean isMirrored = dice.oneIn(3);
    for (int s = 0; s < summed.size(); s++) {
      String offset = (isMirrored ? width.text() + " - " : "") + summed.get(s);
      subscripts.set(first + s, free.get(first + s) + " + " + offset);
      shape.set(first + s, shape.get(first + s).plus(width));
    }
    Element sliding = draft.at(draft.input(shape), subscripts);
    return dice.oneIn(8) ? List.of(sliding) : List.of(sliding, input(summed));
  }

  /** The target with the summed counter for one of its own, and what links the two counters. */
  private List<Element> feedback(Element target) {
    int replaced = dice.between(0, free.size() - 1);
    List<String> own = new ArrayList<>(free);
    own.set(replaced, summed.get(0));
    List<String> link = new ArrayList<>(List.of(summed.get(0)));
    link.add(dice.oneIn(4) ? 1 - replaced : replaced, free.get(replaced));
    Array linking = free.size() == 2 && !dice.oneIn(3) ? target.array() : fedBack(link);
    return dice.shuffled(List.of(draft.at(linking, link), draft.at(target.array(), own)));
  }

  private Array fedBack(List<String> subscripts) {
    return draft.array(shape(subscripts), draft.type, isRealSum() ? Contents.TINY : Contents.PLAIN);
  }

  private Element input(List<String> subscripts) {
    return draft.at(draft.input(shape(subscripts)), subscripts);
  }

  private List<Extent> shape(List<String> subscripts) {
    return subscripts.stream().map(this::sizeOf).toList();
  }

  private Extent sizeOf(String counter) {
    return sizes.computeIfAbsent(counter, unused -> draft.anySize());
  }
}
