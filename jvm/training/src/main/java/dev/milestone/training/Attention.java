package dev.milestone.training;

/**
 * The shape of multi-head attention. A matrix holds one token in each row, and one sequence after
 * another.
 *
 * @param queries the tokens of a sequence that ask
 * @param keys the tokens of a sequence that answer
 * @param bias added to the scores, by head, query and key; a large negative one hides a key
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Attention(int heads, int width, int queries, int keys, float[] bias) {
  int headWidth() {
    return width / heads;
  }

  float scale() {
    return (float) (1 / Math.sqrt(headWidth()));
  }
}
