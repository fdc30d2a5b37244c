package dev.milestone.core.features;

import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.core.wire.WireReader;
import dev.milestone.core.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One function in one state of its IR.
 *
 * @param features the function's row of the feature set
 * @param loops the rows of its hottest innermost loops, hottest first
 * @param work the expected cost of one call, without its callees, in the target's cost units
 * @param entries the expected number of calls: a profile's count, or else an estimate
 * @param ir2vec null unless it was asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared or changed.
public record FunctionState(
    float[] features,
    List<float[]> loops,
    double work,
    double entries,
    @Nullable EntityWeights ir2vec) {
  public FunctionState(float[] features, List<float[]> loops, double work, double entries) {
    this(features, loops, work, entries, null);
  }

  /** Its expected share of the run, up to a factor that is common to the module. */
  public double heat() {
    return work * entries;
  }

  public static FunctionState read(WireReader wire) {
    float[] features = wire.row();
    List<float[]> loops = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      loops.add(wire.row());
    }
    double work = wire.real();
    double entries = wire.real();
    // A state that was stored before there was IR2Vec ends here.
    long version = wire.hasMore() ? wire.number() : 0;
    return new FunctionState(
        features, loops, work, entries, version == 0 ? null : EntityWeights.read(version, wire));
  }

  public void write(WireWriter wire) {
    write(features, wire);
    wire.number(loops.size());
    for (float[] loop : loops) {
      write(loop, wire);
    }
    wire.real(work).real(entries);
    if (ir2vec == null) {
      wire.number(0);
    } else {
      ir2vec.write(wire);
    }
  }

  private static void write(float[] row, WireWriter wire) {
    wire.number(row.length);
    for (float value : row) {
      wire.real(value);
    }
  }
}
