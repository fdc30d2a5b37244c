package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.inference.OnnxNetwork;
import java.util.BitSet;
import java.util.List;

/** MileStone's multi-objective explorer (RLMOE), on ONNX Runtime. */
public final class Explorer implements AutoCloseable {
  private final Arena arena;
  private final OnnxNetwork network;

  public Explorer(ForecastModels models) {
    arena = new Arena(Encoding.of(models), models.book());
    String file = ForecastModels.POLICY_FILE;
    network = new OnnxNetwork(models.path(file), models.file(file));
  }

  /**
   * Up to this many different choices, best first. Stock, if it is among them, is the last.
   *
   * @param barred the recipes that may not be picked
   */
  public synchronized int[] picks(Outlook outlook, Aim aim, int count, BitSet barred) {
    Episode state = arena.start(outlook, aim, barred);
    for (int pick = 0; pick < count && !state.hasStopped(); pick++) {
      Episode.feed(List.of(state), arena.encoding(), network);
      state = state.after(state.best(network.run("values", 1, arena.choices()), 0));
    }
    return state.picks();
  }

  @Override
  public synchronized void close() {
    network.close();
  }
}
