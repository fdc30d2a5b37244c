package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Sighting;
import java.util.ArrayList;
import java.util.List;

/**
 * Corrects a scorer's forecasts by what was measured on functions that it did not learn from.
 *
 * @param trust the share of a predicted logarithm that comes true
 */
public record ScorerCalibration(double trust, ErrorModel errors) {
  static ScorerCalibration read(ForecastModels models, String scorer) {
    return new ScorerCalibration(models.number(scorer + "_trust"), ErrorModel.of(models, scorer));
  }

  public ForecastModels addTo(ForecastModels models, String scorer) {
    return errors.addTo(models.withSetting(scorer + "_trust", (float) trust), scorer);
  }

  public Forecast correct(Forecast forecast) {
    double logarithm = StrictMath.log(forecast.ratio());
    return new Forecast(StrictMath.exp(trust * logarithm), error(logarithm, forecast.error()));
  }

  /** It grows with the root of the logarithm: a large effect is less often wrong in its sign. */
  public double error(double logarithm, double ownError) {
    return Math.sqrt(errors.variance(ownError * ownError, Math.sqrt(Math.abs(logarithm))));
  }

  /** The scorer, with every forecast corrected. */
  Scorer around(Scorer scorer) {
    return new Corrected(this, scorer);
  }

  private record Corrected(ScorerCalibration calibration, Scorer scorer) implements Scorer {
    @Override
    public List<Forecast> score(List<Sighting> candidates) {
      List<Forecast> forecasts = new ArrayList<>();
      for (Forecast forecast : scorer.score(candidates)) {
        forecasts.add(calibration.correct(forecast));
      }
      return forecasts;
    }
  }
}
