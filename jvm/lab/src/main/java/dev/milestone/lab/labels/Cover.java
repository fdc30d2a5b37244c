package dev.milestone.lab.labels;

import java.util.Map;

/**
 * The gain of a set of recipes when each item takes the best of them, or stock. An item is a
 * function or a module, and a column holds one recipe's weighted gain on every item.
 */
final class Cover {
  private final float[] best;

  Cover(int items) {
    best = new float[items];
  }

  /** What the column would add. */
  double gainOf(float[] column) {
    double gain = 0;
    for (int item = 0; item < best.length; item++) {
      gain += Math.max(0, column[item] - best[item]);
    }
    return gain;
  }

  void add(float[] column) {
    for (int item = 0; item < best.length; item++) {
      best[item] = Math.max(best[item], column[item]);
    }
  }

  /** The column that adds most; the first of equals. There must be one. */
  <K> Map.Entry<K, float[]> bestOf(Map<K, float[]> columns) {
    Map.Entry<K, float[]> chosen = columns.entrySet().iterator().next();
    double most = 0;
    for (Map.Entry<K, float[]> column : columns.entrySet()) {
      double gain = gainOf(column.getValue());
      if (gain > most) {
        chosen = column;
        most = gain;
      }
    }
    return chosen;
  }
}
