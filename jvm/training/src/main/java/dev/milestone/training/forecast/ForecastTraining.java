package dev.milestone.training.forecast;

import dev.milestone.lab.learn.Specimen;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Trains the forecasting models. */
public final class ForecastTraining {
  private ForecastTraining() {}

  /**
   * Learns from the train specimens, makes its choices on the validation ones, and writes {@code
   * out/forecast}.
   *
   * @param from a models folder to start from
   */
  public static void train(
      List<Specimen> specimens, ForecastOptions options, @Nullable Path from, Path out)
      throws IOException {
    throw new UnsupportedOperationException("the predictor has no trainer");
  }
}
