package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Sighting;
import java.util.ArrayList;
import java.util.List;

/** Protean's llvm-mca cost: a candidate's time is to stock's as its estimated cycles are. */
public final class McaScorer implements Scorer {
  private final double error;

  /** Takes the error of every forecast, which training measures. */
  public McaScorer(double error) {
    this.error = error;
  }

  /** A candidate without a usable estimate is forecast to be no faster and no slower. */
  @Override
  public List<Forecast> score(List<Sighting> candidates) {
    List<Forecast> forecasts = new ArrayList<>();
    for (Sighting candidate : candidates) {
      double cycles = candidate.cycles();
      forecasts.add(new Forecast(Double.isFinite(cycles) && cycles > 0 ? cycles : 1, error));
    }
    return forecasts;
  }
}
