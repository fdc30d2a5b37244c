package dev.milestone.core.features;

import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * One function in one state of its IR.
 *
 * @param features the function's row of the feature set
 * @param loops the rows of its hottest innermost loops, hottest first
 * @param work the expected cost of one call, without its callees, in the target's cost units
 * @param entries the expected number of calls: a profile's count, or else an estimate
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared or changed.
public record FunctionState(float[] features, List<float[]> loops, double work, double entries) {
  /** Its expected share of the run, up to a factor that is common to the module. */
  public double heat() {
    return work * entries;
  }

  public static FunctionState read(WireReader wire) {
    float[] features = row(wire);
    List<float[]> loops = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      loops.add(row(wire));
    }
    return new FunctionState(features, loops, wire.real(), wire.real());
  }

  public void write(WireWriter wire) {
    write(features, wire);
    wire.number(loops.size());
    for (float[] loop : loops) {
      write(loop, wire);
    }
    wire.real(work).real(entries);
  }

  private static float[] row(WireReader wire) {
    float[] row = new float[wire.count()];
    for (int column = 0; column < row.length; column++) {
      row[column] = (float) wire.real();
    }
    return row;
  }

  private static void write(float[] row, WireWriter wire) {
    wire.number(row.length);
    for (float value : row) {
      wire.real(value);
    }
  }
}
