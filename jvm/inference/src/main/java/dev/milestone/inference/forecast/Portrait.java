package dev.milestone.inference.forecast;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.forecast.Situation;
import dev.milestone.inference.EncodedFunction;
import dev.milestone.inference.Feed;
import dev.milestone.inference.FunctionEncoder;
import dev.milestone.inference.GraphBatch;
import dev.milestone.inference.NodeEncoding;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One function as the predictor reads it: its hot spot, and its rows of the feature set. */
public final class Portrait {
  /** The function's row, then its bytes, its nodes and its work. */
  public static final int SUMMARY_WIDTH = FeatureSet.SCALED_FUNCTION_WIDTH + 3;

  private static final int WORK_PERCENT = FeatureSet.loopColumn("work_share");

  final HotSpot spot;
  private final EncodedFunction encoded;
  private final float[] summary;
  private final List<float[]> loops = new ArrayList<>();
  private final float[] loopShares = new float[FeatureSet.MOST_LOOPS];

  Portrait(Situation situation, int mostNodes) {
    spot = HotSpot.of(situation.graph(), situation.index(), mostNodes);
    summary = Arrays.copyOf(FeatureSet.scaledFunction(situation.stock().features()), SUMMARY_WIDTH);
    int nodes = situation.graph().functions().get(situation.index()).nodes();
    summary[SUMMARY_WIDTH - 3] = (float) StrictMath.log1p(situation.bytes());
    summary[SUMMARY_WIDTH - 2] = (float) StrictMath.log1p(nodes);
    summary[SUMMARY_WIDTH - 1] = (float) StrictMath.log1p(situation.stock().work());
    encoded = new FunctionEncoder(spot.graph()).encode(0, new float[0]);
    for (float[] loop : situation.stock().loops()) {
      loopShares[loops.size()] = loop[WORK_PERCENT] / 100;
      loops.add(FeatureSet.scaledLoop(loop));
    }
  }

  public float[] summary() {
    return summary.clone();
  }

  /** The scaled rows of its hottest loops. */
  public List<float[]> loops() {
    return loops;
  }

  int nodes() {
    return encoded.nodes();
  }

  /** Each function gets the same number of loop rows; a missing loop's share is zero. */
  static void feed(List<Portrait> portraits, Feed feed) {
    GraphBatch batch = new GraphBatch();
    for (Portrait portrait : portraits) {
      batch.add(portrait.encoded, 0, portrait.nodes());
    }
    batch.putNodes(feed.floats("nodes", batch.nodes(), NodeEncoding.WIDTH));
    feed.set("messages", batch.messages());
    feed.set("pooling", batch.pooling());
    int rows = portraits.size() * FeatureSet.MOST_LOOPS;
    FloatBuffer summaries = feed.floats("summaries", portraits.size(), SUMMARY_WIDTH);
    FloatBuffer heat = feed.floats("heat", batch.nodes(), 1);
    FloatBuffer loops = feed.floats("loops", rows, FeatureSet.LOOP_WIDTH);
    FloatBuffer shares = feed.floats("loop_shares", rows, 1);
    float[] missing = new float[FeatureSet.LOOP_WIDTH];
    for (Portrait portrait : portraits) {
      summaries.put(portrait.summary);
      heat.put(portrait.spot.weights());
      shares.put(portrait.loopShares);
      for (int loop = 0; loop < FeatureSet.MOST_LOOPS; loop++) {
        loops.put(loop < portrait.loops.size() ? portrait.loops.get(loop) : missing);
      }
    }
  }
}
