package dev.milestone.llvm.features;

import dev.milestone.core.features.FeatureGroup;
import dev.milestone.core.wire.WireReader;
import java.util.List;

/** Fills one group's columns in order, so that no value can stand under another's name. */
final class Row {
  private static final double LARGEST = 1e30;

  private final FeatureGroup group;
  private final float[] values;
  private int column;

  /** The values are the function's row or the loop's, whichever holds the group. */
  Row(FeatureGroup group, float[] values) {
    this.group = group;
    this.values = values;
  }

  void add(String name, double value) {
    if (!name.equals(group.columns().get(column))) {
      throw new IllegalStateException(name + " is not column " + column + " of " + group);
    }
    values[group.offset() + column++] = (float) bounded(value);
  }

  void addPercent(String name, double part, double whole) {
    add(name, 100 * ratio(part, whole));
  }

  void addFlag(String name, boolean holds) {
    add(name, holds ? 1 : 0);
  }

  /** Reads a row of native/features/Analyse.cpp. */
  void read(WireReader wire) {
    List<String> names = wire.texts();
    if (!names.isEmpty() && !names.equals(group.columns())) {
      throw new IllegalStateException("the engine's columns of " + group + " are " + names);
    }
    for (String name : group.columns()) {
      add(name, wire.real());
    }
  }

  static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
  }

  /** Expected counts multiply through nests and calls, beyond what a float holds. */
  static double bounded(double value) {
    return Double.isNaN(value) ? 0 : Math.max(-LARGEST, Math.min(LARGEST, value));
  }
}
