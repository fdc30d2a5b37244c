package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Scorer;
import org.jspecify.annotations.Nullable;

/** The scorers of compiled candidates in some models. IR2Score is loaded when first asked for. */
public final class Scorers implements AutoCloseable {
  public static final String GNNPP = "gnnpp";
  public static final String IR2SCORE = "ir2score";
  public static final String MCA = "mca";

  private final ForecastModels models;
  private @Nullable Ir2Score ir2Score;

  public Scorers(ForecastModels models) {
    this.models = models;
  }

  /** The setting that holds a scorer's own caution. */
  public static String cautionOf(String scorer) {
    return scorer + "_" + ForecastModels.CAUTION;
  }

  /** A calibrated scorer. */
  public Scorer named(String name) {
    if (name.equals(MCA)) {
      // llvm-mca has no error of its own; the calibration holds the one that training measured.
      return ScorerCalibration.read(models, MCA).around(new McaScorer(0));
    }
    if (!name.equals(IR2SCORE)) {
      throw models.unfit("has no scorer named '" + name + "'");
    }
    if (ir2Score == null) {
      ir2Score = new Ir2Score(models);
    }
    return ScorerCalibration.read(models, IR2SCORE).around(ir2Score);
  }

  public double caution(String name) {
    String own = cautionOf(name);
    return models.number(models.settings().containsKey(own) ? own : ForecastModels.CAUTION);
  }

  @Override
  public void close() {
    if (ir2Score != null) {
      ir2Score.close();
    }
  }
}
