package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Sighting;
import dev.milestone.inference.OnnxNetwork;
import java.util.ArrayList;
import java.util.List;

/**
 * Protean's IR2Score on ONNX Runtime: a Transformer that judges a candidate by its IR states alone.
 * Its errors are not yet calibrated. Threads may share one; they take turns.
 */
public final class Ir2Score implements Scorer, AutoCloseable {
  public static final String FILE = "ir2score.onnx";

  /** For each sequence, the logarithms of the ratio of times and of its error. */
  public static final String OUTPUT = "logarithms";

  public static final int OUTPUT_WIDTH = 2;

  /** Bounds the memory that a large module takes. */
  private static final int BATCH = 64;

  private final OnnxNetwork network;

  public Ir2Score(ForecastModels models) {
    network = new OnnxNetwork(models.path(FILE), models.file(FILE));
  }

  @Override
  public synchronized List<Forecast> score(List<Sighting> candidates) {
    List<Forecast> forecasts = new ArrayList<>();
    for (int first = 0; first < candidates.size(); first += BATCH) {
      scoreBatch(candidates.subList(first, Math.min(first + BATCH, candidates.size())), forecasts);
    }
    return forecasts;
  }

  private void scoreBatch(List<Sighting> batch, List<Forecast> forecasts) {
    StateSequences sequences = new StateSequences(batch.size());
    boolean[] unchanged = new boolean[batch.size()];
    for (int row = 0; row < batch.size(); row++) {
      Sighting sighting = batch.get(row);
      StateTokens stock = new StateTokens(sighting.stock());
      StateTokens candidate = new StateTokens(sighting.candidate());
      sequences.set(row, new StateTokens(sighting.input()), stock, candidate);
      unchanged[row] = stock.equals(candidate);
    }
    for (StateSequences.Part part : StateSequences.Part.values()) {
      network.set(part.tensor, sequences.matrix(part), part.width);
    }
    float[] logarithms = network.run(OUTPUT, batch.size(), OUTPUT_WIDTH);
    for (int row = 0; row < batch.size(); row++) {
      // The network's own answer for equal states is 1 only up to rounding.
      double ratio = unchanged[row] ? 1 : StrictMath.exp(logarithms[row * OUTPUT_WIDTH]);
      forecasts.add(new Forecast(ratio, StrictMath.exp(logarithms[row * OUTPUT_WIDTH + 1])));
    }
  }

  @Override
  public synchronized void close() {
    network.close();
  }
}
