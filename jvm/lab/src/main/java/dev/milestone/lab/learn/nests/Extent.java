package dev.milestone.lab.learn.nests;

import java.util.Map;
import java.util.function.ToIntFunction;

/** A bound or a dimension: its C text, and its value given those of the sizes and counters. */
record Extent(String text, ToIntFunction<Map<String, Integer>> value) {
  static final Extent ZERO = of(0);

  static Extent of(int constant) {
    return new Extent(String.valueOf(constant), values -> constant);
  }

  static Extent of(String name) {
    return new Extent(name, values -> values.getOrDefault(name, 0));
  }

  int at(Map<String, Integer> values) {
    return value.applyAsInt(values);
  }

  Extent plus(int offset) {
    return new Extent(shifted(text, offset), values -> at(values) + offset);
  }

  Extent plus(Extent other) {
    return new Extent(text + " + " + other.text, values -> at(values) + other.at(values));
  }

  /** The difference, or zero where that is negative, as unsigned counters need. */
  Extent less(Extent other) {
    return new Extent(
        "(%1$s > %2$s ? %1$s - %2$s : 0)".formatted(text, other.text),
        values -> Math.max(0, at(values) - other.at(values)));
  }

  Extent atMost(Extent other) {
    return new Extent(
        "(%1$s < %2$s ? %1$s : %2$s)".formatted(text, other.text),
        values -> Math.min(at(values), other.at(values)));
  }

  boolean isLiteral() {
    return text.chars().allMatch(Character::isDigit);
  }

  boolean isSameAs(Extent other) {
    return text.equals(other.text);
  }

  static String shifted(String text, int offset) {
    return offset == 0 ? text : text + (offset > 0 ? " + " : " - ") + Math.abs(offset);
  }
}
