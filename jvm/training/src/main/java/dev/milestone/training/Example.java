package dev.milestone.training;

import dev.milestone.inference.EncodedFunction;
import dev.milestone.inference.FunctionEncoder;
import dev.milestone.inference.History;
import dev.milestone.lab.labels.LabelledUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One tunable function of a training unit.
 *
 * @param index the function's place in the unit
 * @param weight what a gain of one {@link History#unit} here is worth, with a mean of one. It grows
 *     only as the fourth root of the unit, or a few huge functions would rule the fit.
 */
record Example(LabelledUnit unit, int index, EncodedFunction function, float weight) {
  static List<Example> of(List<LabelledUnit> units) {
    Map<String, Double> groupWeights = Balance.weights(units);
    List<Example> examples = new ArrayList<>();
    for (LabelledUnit unit : units) {
      FunctionEncoder encoder = new FunctionEncoder(unit.graph());
      double perByte = groupWeights.getOrDefault(Balance.group(unit), 0.0);
      for (int index = 0; index < unit.stockBytes().length; index++) {
        if (unit.stockBytes()[index] > 0) {
          float weight = (float) (perByte * Math.pow(History.unit(unit.stockBytes()[index]), 0.25));
          examples.add(
              new Example(unit, index, encoder.encode(index, unit.facts()[index]), weight));
        }
      }
    }
    float mean = (float) examples.stream().mapToDouble(Example::weight).average().orElse(1);
    examples.replaceAll(e -> new Example(e.unit, e.index, e.function, e.weight / mean));
    return examples;
  }

  int stockBytes() {
    return unit.stockBytes()[index];
  }

  int bytes(int recipe) {
    return unit.bytes()[index][recipe];
  }

  /** How many numbers {@link #writePredictions} writes. */
  static int predictions(int functionRecipes, int moduleRecipes) {
    return 2 * functionRecipes + moduleRecipes;
  }

  /**
   * Writes the predictor's targets: whether each function recipe shrinks or grows the function, and
   * by how much; then what each module recipe saves the unit. Roots tame the long tails.
   */
  void writePredictions(float[] matrix, int start) {
    History stock = History.start(stockBytes(), 1);
    int column = start;
    for (int bytes : unit.bytes()[index]) {
      float gain = Math.max(-4, Math.min(stock.gain(bytes), 4));
      matrix[column++] = (float) Math.sqrt(Math.max(gain, 0));
      matrix[column++] = (float) Math.sqrt(Math.max(-gain, 0));
    }
    for (int recipe = 0; recipe < unit.moduleTotals().length; recipe++) {
      double saved = 10 * ModuleHead.savedBytes(unit, recipe) / (double) unit.stockTotal();
      matrix[column++] = (float) Math.copySign(Math.sqrt(Math.abs(saved)), saved);
    }
  }
}
