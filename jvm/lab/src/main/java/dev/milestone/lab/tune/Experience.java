package dev.milestone.lab.tune;

import java.util.HashMap;
import java.util.Map;

/**
 * What each move did in all parts of one program, so that what helps one is tried on the others.
 */
final class Experience {
  private final Map<String, Double> factors = new HashMap<>();

  double of(Move move) {
    return factors.getOrDefault(move.toString(), 1.0);
  }

  void add(Move move, boolean helped, boolean changedCode) {
    double factor = helped ? 2 : changedCode ? 0.85 : 0.95;
    factors.put(move.toString(), Math.min(4, of(move) * factor));
  }
}
