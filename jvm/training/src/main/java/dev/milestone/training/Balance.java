package dev.milestone.training;

import dev.milestone.lab.labels.LabelledUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a byte is worth in each project and target, so that large projects do not drown the rest.
 */
final class Balance {
  private Balance() {}

  static String group(LabelledUnit unit) {
    return unit.target() + " " + unit.project();
  }

  /**
   * The weight of a byte, by group. The score is a mean over projects, which asks for one over the
   * group's bytes; a root of that keeps a few functions of a tiny project from ruling the fit.
   */
  static Map<String, Double> weights(List<LabelledUnit> units) {
    Map<String, Double> weights = new TreeMap<>();
    for (LabelledUnit unit : units) {
      weights.merge(group(unit), (double) unit.stockTotal(), Double::sum);
    }
    weights.replaceAll((group, bytes) -> Math.pow(Math.max(bytes, 1), -0.5));
    return weights;
  }
}
