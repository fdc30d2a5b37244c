package dev.milestone.core.features;

import java.util.ArrayList;
import java.util.List;

/** Protean's feature set (PFS): the layout of its rows, and their scaling for a network. */
public final class FeatureSet {
  /** Changes whenever a column is added, moved or redefined. */
  public static final int VERSION = 1;

  /** How many of a function's innermost loops a {@link FunctionState} describes. */
  public static final int MOST_LOOPS = 4;

  public static final List<String> FUNCTION_COLUMNS = functionColumns();
  public static final List<String> LOOP_COLUMNS = FeatureGroup.LOOP.columns();
  public static final int FUNCTION_WIDTH = FUNCTION_COLUMNS.size();
  public static final int SCALED_FUNCTION_WIDTH = FeatureGroup.CALLERS.offset();
  public static final int LOOP_WIDTH = LOOP_COLUMNS.size();

  private FeatureSet() {}

  public static int functionColumn(String name) {
    return column(FUNCTION_COLUMNS, name);
  }

  public static int loopColumn(String name) {
    return column(LOOP_COLUMNS, name);
  }

  /**
   * Without the columns of the callers and the module. Those tell a model what kind of program it
   * is, and nothing of how the function responds to a recipe.
   */
  public static float[] scaledFunction(float[] raw) {
    return scaled(raw, SCALED_FUNCTION_WIDTH);
  }

  public static float[] scaledLoop(float[] raw) {
    return scaled(raw, LOOP_WIDTH);
  }

  /** A signed logarithm of the first columns. */
  public static float[] scaled(float[] raw, int width) {
    float[] scaled = new float[width];
    for (int column = 0; column < width; column++) {
      scaled[column] = (float) Math.copySign(StrictMath.log1p(Math.abs(raw[column])), raw[column]);
    }
    return scaled;
  }

  private static int column(List<String> columns, String name) {
    int column = columns.indexOf(name);
    if (column < 0) {
      throw new IllegalArgumentException("no column is named " + name);
    }
    return column;
  }

  private static List<String> functionColumns() {
    List<String> columns = new ArrayList<>();
    for (FeatureGroup group : FeatureGroup.values()) {
      if (group != FeatureGroup.LOOP) {
        columns.addAll(group.columns());
      }
    }
    return List.copyOf(columns);
  }
}
