package dev.milestone.lab.learn.nests;

import java.util.List;
import java.util.Optional;

/** A part of a kernel's body. */
sealed interface Code {
  /**
   * One line, which holds no loop.
   *
   * @param target the element or local variable that it assigns to
   * @param elements every access in the text
   */
  record Statement(String text, String target, List<Element> elements) implements Code {
    Optional<Element> store() {
      return elements.stream().filter(element -> element.text().equals(target)).findFirst();
    }
  }

  record Loop(Range range, List<Code> body) implements Code {}

  /** A counter's values, from {@code low} to just below {@code high}, or the same backwards. */
  record Range(String counter, Extent low, Extent high, boolean isBackwards) {
    Range(String counter, Extent low, Extent high) {
      this(counter, low, high, false);
    }

    boolean covers(Extent size) {
      return low.isSameAs(Extent.ZERO) && high.isSameAs(size);
    }

    Range backwards() {
      return new Range(counter, low, high, true);
    }
  }

  /** The body within those loops, the first outermost. */
  static List<Code> nest(List<Range> ranges, List<Code> body) {
    return ranges.isEmpty() || body.isEmpty()
        ? body
        : List.of(new Loop(ranges.get(0), nest(ranges.subList(1, ranges.size()), body)));
  }
}
