package dev.milestone.lab.learn.nests;

import java.util.List;

/** An access to an array, which prints as its C text. */
record Element(Array array, List<String> subscripts, String text) {
  /** The first dimension whose subscript names the counter, or -1. */
  int dimensionOf(String counter) {
    for (int d = 0; d < subscripts.size(); d++) {
      if (List.of(subscripts.get(d).split("\\W+", -1)).contains(counter)) {
        return d;
      }
    }
    return -1;
  }

  boolean isGathered() {
    return subscripts.stream().anyMatch(subscript -> subscript.contains("["));
  }

  /** Whether this is what the other was in the counter's previous iteration. */
  boolean comesJustBefore(Element other, String counter) {
    List<String> previous =
        other.subscripts.stream().map(s -> s.equals(counter) ? s + " - 1" : s).toList();
    return array.equals(other.array) && !equals(other) && subscripts.equals(previous);
  }

  @Override
  public String toString() {
    return text;
  }
}
