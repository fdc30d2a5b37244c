package dev.milestone.inference.forecast;

/**
 * A batch of IR2Score's inputs. Each sequence is three states of one function: the front end's, a
 * base and a candidate. A token of the last two is followed by its difference from its counterpart.
 */
public final class StateSequences {
  /** The network's inputs: each is a matrix with so many rows for each sequence. */
  public enum Part {
    FUNCTIONS("functions", 2, 2 * StateTokens.FUNCTION_WIDTH),
    LOOPS("loops", 2 * StateTokens.LOOPS, 2 * StateTokens.LOOP_WIDTH),
    INPUT_FUNCTION("input_function", 1, StateTokens.FUNCTION_WIDTH),
    INPUT_LOOPS("input_loops", StateTokens.LOOPS, StateTokens.LOOP_WIDTH);

    public final String tensor;
    public final int tokens;
    public final int width;

    Part(String tensor, int tokens, int width) {
      this.tensor = tensor;
      this.tokens = tokens;
      this.width = width;
    }
  }

  private final float[][] matrices = new float[Part.values().length][];

  public StateSequences(int count) {
    for (Part part : Part.values()) {
      matrices[part.ordinal()] = new float[count * part.tokens * part.width];
    }
  }

  public float[] matrix(Part part) {
    return matrices[part.ordinal()];
  }

  /** Fills in one sequence, once. */
  public void set(int sequence, StateTokens input, StateTokens base, StateTokens candidate) {
    put(Part.INPUT_FUNCTION, sequence, 0, input.function);
    for (int rank = 0; rank < input.loopCount; rank++) {
      put(Part.INPUT_LOOPS, sequence, rank, input.loops[rank]);
    }
    putSide(sequence, 0, base, candidate);
    putSide(sequence, 1, candidate, base);
  }

  private void putSide(int sequence, int side, StateTokens own, StateTokens other) {
    putCompared(Part.FUNCTIONS, sequence, side, own.function, other.function);
    for (int rank = 0; rank < own.loopCount; rank++) {
      // Where the other state has fewer loops, its coldest is the nearest thing to a counterpart.
      float[] counterpart = other.loops[Math.max(Math.min(rank, other.loopCount - 1), 0)];
      putCompared(
          Part.LOOPS, sequence, side * StateTokens.LOOPS + rank, own.loops[rank], counterpart);
    }
  }

  private void putCompared(Part part, int sequence, int token, float[] own, float[] other) {
    float[] matrix = matrix(part);
    int end = put(part, sequence, token, own);
    for (int column = 0; column < own.length; column++) {
      matrix[end + column] = own[column] - other[column];
    }
  }

  /** Returns where the row ends. */
  private int put(Part part, int sequence, int token, float[] row) {
    int start = (sequence * part.tokens + token) * part.width;
    System.arraycopy(row, 0, matrix(part), start, row.length);
    return start + row.length;
  }
}
