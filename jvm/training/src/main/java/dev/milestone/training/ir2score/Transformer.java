package dev.milestone.training.ir2score;

import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.StateSequences.Part;
import dev.milestone.inference.forecast.StateTokens;
import dev.milestone.training.Algebra;
import dev.milestone.training.Attention;
import dev.milestone.training.Layer;
import java.util.ArrayList;
import java.util.List;

/**
 * One member of IR2Score: a pre-norm Transformer encoder over the tokens of three states.
 *
 * <p>Nothing in it tells the base's tokens from the candidate's. The answer is the difference of
 * what their two function tokens say, so swapping the states inverts the ratio by construction.
 */
final class Transformer {
  /**
   * A batch of sequences.
   *
   * @param parts a scaled matrix for each {@link Part}
   * @param work for each of the two function tokens, the logarithm of its work over the other's
   */
  record Inputs<T>(List<T> parts, T work) {}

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

  /** Time follows work to this power, until training finds where it does not. */
  private static final float WORK_POWER = 0.9f;

  private static final float POWER_SCALE = 0.2f;

  private static final float LEAST_LOG_ERROR = -6;
  private static final float USUAL_LOG_ERROR = -2;
  private static final float MOST_LOG_RATIO = 4;

  private final String prefix;
  private final List<Layer> layers = new ArrayList<>();
  private final List<Layer> embeddings = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private final Layer time;
  private final Layer power;
  private final Layer doubt;
  private final Layer error;

  /** The prefix starts the name of each of its layers. */
  Transformer(String prefix, FeatureSource source) {
    this.prefix = prefix;
    for (Part part : Part.values()) {
      embeddings.add(layer("embed_" + part.tensor, part.width(source), WIDTH));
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
    power = layer("power", WIDTH, 1);
    doubt = layer("doubt", WIDTH, WIDTH);
    error = layer("error", WIDTH, 1);
  }

  private Layer layer(String name, int inputs, int outputs) {
    Layer layer = new Layer(prefix + name, inputs, outputs);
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

  /** For each sequence, the logarithms of the ratio of times and of its error. */
  <T, N> T logarithms(Algebra<T, N> algebra, Inputs<T> inputs) {
    List<T> parts = new ArrayList<>();
    for (Part part : Part.values()) {
      T rows = inputs.parts.get(part.ordinal());
      T tokens =
          algebra.dense(embeddings.get(part.ordinal()), algebra.dropout(rows, INPUT_DROPOUT));
      parts.add(algebra.reshape(tokens, part.tokens * WIDTH));
    }
    T tokens = algebra.reshape(algebra.join(parts), WIDTH);
    for (Block block : blocks) {
      tokens = transform(algebra, block, tokens);
    }
    return read(algebra, tokens, inputs.work);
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

  private <T, N> T read(Algebra<T, N> algebra, T functions, T work) {
    // Each of the two tokens gives half of the power. On real programs the work often says nothing.
    T powers =
        algebra.add(
            scaled(algebra, algebra.dense(power, functions), POWER_SCALE),
            algebra.constant(new float[] {WORK_POWER / 2}));
    T own = scaled(algebra, algebra.dense(time, functions), OUTPUT_SCALE);
    T times = algebra.reshape(algebra.add(own, algebra.multiply(algebra.relu(powers), work)), 2);
    T errors =
        algebra.reshape(algebra.dense(error, algebra.relu(algebra.dense(doubt, functions))), 2);
    T ratio = algebra.subtract(algebra.columns(times, 1, 2), algebra.columns(times, 0, 1));
    T spread =
        algebra.add(
            algebra.add(algebra.columns(errors, 1, 2), algebra.columns(errors, 0, 1)),
            algebra.constant(new float[] {USUAL_LOG_ERROR}));
    return algebra.join(
        List.of(
            algebra.clip(ratio, -MOST_LOG_RATIO, MOST_LOG_RATIO),
            algebra.clip(spread, LEAST_LOG_ERROR, MOST_LOG_RATIO)));
  }

  private static <T, N> T scaled(Algebra<T, N> algebra, T input, float factor) {
    return algebra.multiply(input, algebra.constant(new float[] {factor}));
  }
}
