package dev.milestone.training.ir2score;

import dev.milestone.inference.forecast.Ir2Score;
import dev.milestone.inference.forecast.StateSequences.Part;
import dev.milestone.inference.forecast.StateTokens;
import dev.milestone.training.Algebra;
import dev.milestone.training.Attention;
import dev.milestone.training.Layer;
import dev.milestone.training.OnnxAlgebra;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The shape of IR2Score: a pre-norm Transformer encoder over the tokens of three states.
 *
 * <p>Nothing in it tells the base's tokens from the candidate's. The answer is the difference of
 * what their two function tokens say, so swapping the states inverts the ratio by construction.
 */
final class Transformer {
  private record Block(
      Attention attention, Layer ask, Layer tell, Layer merge, Layer expand, Layer contract) {}

  private static final int WIDTH = 32;
  private static final int HIDDEN_WIDTH = 2 * WIDTH;
  private static final int BLOCKS = 2;
  private static final int HEADS = 2;
  private static final float INPUT_DROPOUT = 0.1f;

  /** In the order of {@link Part}, so the two function tokens lead. */
  private static final int TOKENS = 3 * (1 + StateTokens.LOOPS);

  private static final float HIDDEN_SCORE = -1e4f;

  /** Makes an untrained network's answers as small as most labels. */
  private static final float OUTPUT_SCALE = 0.25f;

  private static final float LEAST_LOG_ERROR = -6;
  private static final float USUAL_LOG_ERROR = -2;
  private static final float MOST_LOG_RATIO = 4;

  private final List<ColumnScaling> scalings;
  private final List<Layer> layers = new ArrayList<>();
  private final List<Layer> embeddings = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private final Layer time;
  private final Layer doubt;
  private final Layer error;

  /** Takes a scaling for each {@link Part}. */
  Transformer(List<ColumnScaling> scalings) {
    this.scalings = scalings;
    for (Part part : Part.values()) {
      embeddings.add(layer("embed_" + part.tensor, part.width, WIDTH));
    }
    for (int block = 1; block <= BLOCKS; block++) {
      // Only the two function tokens are read in the end, so the last block computes no others.
      blocks.add(
          new Block(
              attention(block == BLOCKS ? Part.FUNCTIONS.tokens : TOKENS),
              layer("ask" + block, WIDTH, WIDTH),
              layer("tell" + block, WIDTH, 2 * WIDTH),
              layer("merge" + block, WIDTH, WIDTH),
              layer("expand" + block, WIDTH, HIDDEN_WIDTH),
              layer("contract" + block, HIDDEN_WIDTH, WIDTH)));
    }
    time = layer("time", WIDTH, 1);
    doubt = layer("doubt", WIDTH, WIDTH);
    error = layer("error", WIDTH, 1);
  }

  private Layer layer(String name, int inputs, int outputs) {
    Layer layer = new Layer(name, inputs, outputs);
    layers.add(layer);
    return layer;
  }

  List<Layer> layers() {
    return layers;
  }

  /** The first head stays within a token's own state; the others see all three. */
  private static Attention attention(int queries) {
    float[] bias = new float[HEADS * queries * TOKENS];
    for (int query = 0; query < queries; query++) {
      for (int key = 0; key < TOKENS; key++) {
        bias[query * TOKENS + key] = state(query) == state(key) ? 0 : HIDDEN_SCORE;
      }
    }
    return new Attention(HEADS, WIDTH, queries, TOKENS, bias);
  }

  /** 0 for the base, 1 for the candidate and 2 for the front end's state. */
  private static int state(int token) {
    int loop = token - Part.FUNCTIONS.tokens;
    return loop < 0 ? token : Math.min(loop / StateTokens.LOOPS, 2);
  }

  /** Gives {@link Ir2Score#OUTPUT}. */
  <T, N> T logarithms(Algebra<T, N> algebra, Function<Part, T> inputs) {
    List<T> parts = new ArrayList<>();
    for (Part part : Part.values()) {
      T rows = scalings.get(part.ordinal()).apply(algebra, inputs.apply(part));
      T tokens =
          algebra.dense(embeddings.get(part.ordinal()), algebra.dropout(rows, INPUT_DROPOUT));
      parts.add(algebra.reshape(tokens, part.tokens * WIDTH));
    }
    T tokens = algebra.reshape(algebra.join(parts), WIDTH);
    for (Block block : blocks) {
      tokens = transform(algebra, block, tokens);
    }
    return read(algebra, tokens);
  }

  private static <T, N> T transform(Algebra<T, N> algebra, Block block, T tokens) {
    int queries = block.attention.queries();
    T normal = algebra.normalise(tokens, WIDTH);
    T told = algebra.dense(block.tell, normal);
    T heard =
        algebra.attend(
            block.attention,
            algebra.dense(block.ask, leading(algebra, normal, queries)),
            algebra.columns(told, 0, WIDTH),
            algebra.columns(told, WIDTH, 2 * WIDTH));
    T merged = algebra.add(leading(algebra, tokens, queries), algebra.dense(block.merge, heard));
    T hidden = algebra.relu(algebra.dense(block.expand, algebra.normalise(merged, WIDTH)));
    return algebra.add(merged, algebra.dense(block.contract, hidden));
  }

  /** The first tokens of each sequence. */
  private static <T, N> T leading(Algebra<T, N> algebra, T tokens, int count) {
    if (count == TOKENS) {
      return tokens;
    }
    T sequences = algebra.reshape(tokens, TOKENS * WIDTH);
    return algebra.reshape(algebra.columns(sequences, 0, count * WIDTH), WIDTH);
  }

  private <T, N> T read(Algebra<T, N> algebra, T functions) {
    T times = algebra.reshape(algebra.dense(time, functions), 2);
    T errors =
        algebra.reshape(algebra.dense(error, algebra.relu(algebra.dense(doubt, functions))), 2);
    T ratio =
        algebra.multiply(
            algebra.subtract(algebra.columns(times, 1, 2), algebra.columns(times, 0, 1)),
            algebra.constant(new float[] {OUTPUT_SCALE}));
    T spread =
        algebra.add(
            algebra.add(algebra.columns(errors, 1, 2), algebra.columns(errors, 0, 1)),
            algebra.constant(new float[] {USUAL_LOG_ERROR}));
    return algebra.join(
        List.of(
            algebra.clip(ratio, -MOST_LOG_RATIO, MOST_LOG_RATIO),
            algebra.clip(spread, LEAST_LOG_ERROR, MOST_LOG_RATIO)));
  }

  byte[] toOnnx(Map<String, float[]> weights) {
    OnnxAlgebra onnx = new OnnxAlgebra("ir2score", weights);
    String output = logarithms(onnx, part -> onnx.input(part.tensor, part.width));
    onnx.output(Ir2Score.OUTPUT, output, Ir2Score.OUTPUT_WIDTH);
    return onnx.toBytes();
  }
}
