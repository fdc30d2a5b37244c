package dev.milestone.core.features;

/** Protean's feature set (PFS): the widths of its rows, and their scaling for a network. */
public final class FeatureSet {
  /** Changes whenever a column is added, moved or redefined. */
  public static final int VERSION = 1;

  /** How many of a function's innermost loops a {@link FunctionState} describes. */
  public static final int MOST_LOOPS = 4;

  /** The module's columns come last in a function's row. */
  private static final int MODULE_WIDTH = width(14);

  public static final int FUNCTION_WIDTH = width(120);
  public static final int SCALED_FUNCTION_WIDTH = FUNCTION_WIDTH - MODULE_WIDTH;
  public static final int LOOP_WIDTH = width(80);

  private FeatureSet() {}

  /** Without the module's columns, which tell a model whose program it is and little else. */
  public static float[] scaledFunction(float[] raw) {
    return scaled(raw, SCALED_FUNCTION_WIDTH);
  }

  public static float[] scaledLoop(float[] raw) {
    return scaled(raw, LOOP_WIDTH);
  }

  private static float[] scaled(float[] raw, int width) {
    float[] scaled = new float[width];
    for (int column = 0; column < width; column++) {
      scaled[column] = (float) Math.copySign(StrictMath.log1p(Math.abs(raw[column])), raw[column]);
    }
    return scaled;
  }

  private static int width(int columns) {
    return columns;
  }
}
