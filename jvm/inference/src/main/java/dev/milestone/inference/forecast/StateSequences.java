package dev.milestone.inference.forecast;

/**
 * A batch of IR2Score's inputs. Each sequence is three states of one function: the front end's, a
 * base and a candidate. A token of the last two is followed by its difference from its counterpart.
 */
public final class StateSequences {
  /** The network's inputs: each is a matrix with so many rows for each sequence. */
  public enum Part {
    FUNCTIONS("functions", 2),
    LOOPS("loops", 2 * StateTokens.LOOPS),
    INPUT_FUNCTION("input_function", 1),
    INPUT_LOOPS("input_loops", StateTokens.LOOPS);

    public final String tensor;
    public final int tokens;

    Part(String tensor, int tokens) {
      this.tensor = tensor;
      this.tokens = tokens;
    }

    public int width(FeatureSource source) {
      int own =
          this == FUNCTIONS || this == INPUT_FUNCTION ? source.functionWidth() : source.loopWidth();
      return this == FUNCTIONS || this == LOOPS ? 2 * own : own;
    }
  }

  private final float[][] matrices = new float[Part.values().length][];

  private final FeatureSource source;

  public StateSequences(FeatureSource source, int count) {
    this.source = source;
    for (Part part : Part.values()) {
      matrices[part.ordinal()] = new float[count * part.tokens * part.width(source)];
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
    int start = (sequence * part.tokens + token) * part.width(source);
    System.arraycopy(row, 0, matrix(part), start, row.length);
    return start + row.length;
  }
}
