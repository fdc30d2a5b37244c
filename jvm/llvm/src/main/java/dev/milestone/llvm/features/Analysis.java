package dev.milestone.llvm.features;

import dev.milestone.core.features.FeatureGroup;
import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.wire.WireReader;
import java.util.ArrayList;
import java.util.List;

/**
 * What LLVM's analyses say of one function.
 *
 * @param features its row, with only the groups that they fill
 * @param loopBlocks for each of the loops, the places of its blocks in the function
 * @param profiledEntries negative without a profile
 */
@SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
record Analysis(
    float[] features,
    List<float[]> loops,
    List<int[]> loopBlocks,
    double profiledEntries,
    List<Calls> calls) {
  /** How often one call of the function is expected to call the definition with this index. */
  record Calls(int callee, double count) {}

  static Analysis read(WireReader wire) {
    float[] features = new float[FeatureSet.FUNCTION_WIDTH];
    new Row(FeatureGroup.RUN, features).read(wire);
    new Row(FeatureGroup.INLINE_COST, features).read(wire);
    List<float[]> loops = new ArrayList<>();
    List<int[]> loopBlocks = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      float[] loop = new float[FeatureSet.LOOP_WIDTH];
      new Row(FeatureGroup.LOOP, loop).read(wire);
      int[] blocks = new int[wire.count()];
      for (int block = 0; block < blocks.length; block++) {
        blocks[block] = wire.count();
      }
      if (loops.size() < FeatureSet.MOST_LOOPS) {
        loopBlocks.add(blocks);
        loops.add(loop);
      }
    }
    double entries = wire.real();
    List<Calls> calls = new ArrayList<>();
    for (int left = wire.count(); left > 0; left--) {
      calls.add(new Calls(wire.count(), Row.bounded(wire.real())));
    }
    return new Analysis(features, loops, loopBlocks, entries, calls);
  }

  double work() {
    return features[FeatureSet.functionColumn("work")];
  }
}
