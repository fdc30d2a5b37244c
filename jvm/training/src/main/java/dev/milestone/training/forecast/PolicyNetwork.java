package dev.milestone.training.forecast;

import dev.milestone.inference.forecast.Arena;
import dev.milestone.inference.forecast.Encoding;
import dev.milestone.inference.forecast.Episode;
import dev.milestone.training.Algebra;
import dev.milestone.training.Layer;
import dev.milestone.training.OnnxAlgebra;
import java.util.List;
import java.util.Map;

/**
 * The network of the policy (RLMOE). It starts from what the forecasts promise for each choice, and
 * corrects that in units of their spread: by one small network that all the choices share, and by
 * another that reads the embedding. The paper's has only the second, and no promise to start from.
 */
final class PolicyNetwork {
  /** For each choice, what it earns at once, and what the picks after it will. */
  record Values<T>(T now, T later) {}

  private static final int WIDTH = 32;
  private static final int PAPER_WIDTH = 64;
  private static final float CONTEXT_DROPOUT = 0.3f;

  /** The embedding could tell the training functions apart, so its say is kept small. */
  private static final float CONTEXT_SAY = 0.2f;

  private final Arena arena;
  private final Layer context;
  private final Layer contextValues;
  private final Layer choice;
  private final Layer choiceValues;

  PolicyNetwork(Arena arena) {
    this.arena = arena;
    int width = isPaper() ? PAPER_WIDTH : WIDTH;
    context = new Layer("context", Episode.contextWidth(arena.encoding(), arena.choices()), width);
    contextValues = new Layer("context_values", width, 2 * arena.choices());
    choice = new Layer("choice", Episode.CHOICE_WIDTH, width);
    choiceValues = new Layer("choice_values", width, 2);
  }

  private boolean isPaper() {
    return arena.encoding() == Encoding.PAPER;
  }

  List<Layer> layers() {
    return isPaper()
        ? List.of(context, contextValues)
        : List.of(context, contextValues, choice, choiceValues);
  }

  <T, N> Values<T> values(Algebra<T, N> algebra, Inputs<T, N> inputs) {
    int choices = arena.choices();
    T contexts = inputs.matrix("contexts", context.inputs());
    T rows = inputs.matrix("choices", Episode.CHOICE_WIDTH);
    T seen = isPaper() ? contexts : algebra.dropout(contexts, CONTEXT_DROPOUT);
    T pairs =
        algebra.reshape(
            algebra.dense(contextValues, algebra.relu(algebra.dense(context, seen))), 2);
    if (isPaper()) {
      return new Values<>(column(algebra, pairs, 0, choices), column(algebra, pairs, 1, choices));
    }
    T corrections =
        algebra.add(
            algebra.dense(choiceValues, algebra.relu(algebra.dense(choice, rows))),
            algebra.multiply(pairs, algebra.constant(new float[] {CONTEXT_SAY})));
    T scaled = algebra.multiply(corrections, algebra.columns(rows, 1, 2));
    return new Values<>(
        algebra.add(column(algebra, rows, 0, choices), column(algebra, scaled, 0, choices)),
        column(algebra, scaled, 1, choices));
  }

  /** One column of the choices' rows, as a row for each state. */
  static <T, N> T column(Algebra<T, N> algebra, T rows, int column, int choices) {
    return algebra.reshape(algebra.columns(rows, column, column + 1), choices);
  }

  /** The Q-value of each choice. */
  <T, N> T total(Algebra<T, N> algebra, Inputs<T, N> inputs) {
    Values<T> values = values(algebra, inputs);
    return algebra.add(values.now, values.later);
  }

  /**
   * Writes the network that ranks the choices.
   *
   * @param actor whether the first output is a preference, as under PPO, and ranks them alone
   */
  byte[] export(Map<String, float[]> weights, boolean actor) {
    OnnxAlgebra onnx = new OnnxAlgebra("policy", weights);
    Inputs<String, String> inputs = Inputs.declaredIn(onnx);
    onnx.output("values", actor ? values(onnx, inputs).now : total(onnx, inputs), arena.choices());
    return onnx.toBytes();
  }
}
