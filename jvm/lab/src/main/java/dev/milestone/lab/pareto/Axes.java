package dev.milestone.lab.pareto;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;
import java.util.List;

/** Figures as Jenetics wants a vector. An unknown figure is worse than any known one. */
final class Axes {
  static final List<Quantity> ALL = List.of(Quantity.values());

  private Axes() {}

  /** Positive if the first is the better on this axis. */
  static int compare(Figures one, Figures other, int axis) {
    return Double.compare(other.of(ALL.get(axis)), one.of(ALL.get(axis)));
  }

  static double distance(Figures one, Figures other, int axis) {
    double distance = Math.abs(one.of(ALL.get(axis)) - other.of(ALL.get(axis)));
    return Double.isFinite(distance) ? distance : 0;
  }
}
