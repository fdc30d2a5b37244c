package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Sighting;
import dev.milestone.inference.OnnxNetwork;
import java.util.ArrayList;
import java.util.List;

/**
 * Protean's IR2Score on ONNX Runtime: Transformers that judge a candidate by its IR states alone.
 * Its errors are not yet calibrated. Threads may share one; they take turns.
 */
public final class Ir2Score implements Scorer, AutoCloseable {
  public static final String FILE = "ir2score.onnx";

  /** For each sequence and member, the logarithms of the ratio of times and of its error. */
  public static final String OUTPUT = "logarithms";

  public static final int MEMBERS = 3;

  /** Bounds the memory that a large module takes. */
  private static final int BATCH = 64;

  private final FeatureSource source;
  private final OnnxNetwork network;

  public Ir2Score(ForecastModels models) {
    source = FeatureSource.of(models);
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
    StateSequences sequences = new StateSequences(source, batch.size());
    boolean[] unchanged = new boolean[batch.size()];
    for (int row = 0; row < batch.size(); row++) {
      Sighting sighting = batch.get(row);
      StateTokens stock = source.tokens(sighting.stock());
      StateTokens candidate = source.tokens(sighting.candidate());
      sequences.set(row, source.tokens(sighting.input()), stock, candidate);
      unchanged[row] = stock.equals(candidate);
    }
    for (StateSequences.Part part : StateSequences.Part.values()) {
      network.set(part.tensor, sequences.matrix(part), part.width(source));
    }
    float[] logarithms = network.run(OUTPUT, batch.size(), 2 * MEMBERS);
    for (int row = 0; row < batch.size(); row++) {
      Forecast forecast = combine(logarithms, row * 2 * MEMBERS);
      // The network's own answer for equal states is 1 only up to rounding.
      forecasts.add(unchanged[row] ? new Forecast(1, forecast.error()) : forecast);
    }
  }

  /** The members' mean, whose error grows with their disagreement. */
  private static Forecast combine(float[] logarithms, int start) {
    double mean = 0;
    for (int member = 0; member < MEMBERS; member++) {
      mean += (double) logarithms[start + 2 * member] / MEMBERS;
    }
    double variance = 0;
    for (int member = 0; member < MEMBERS; member++) {
      double dissent = logarithms[start + 2 * member] - mean;
      variance += dissent * dissent + StrictMath.exp(2 * logarithms[start + 2 * member + 1]);
    }
    return new Forecast(StrictMath.exp(mean), Math.sqrt(variance / MEMBERS));
  }

  @Override
  public synchronized void close() {
    network.close();
  }
}
