package dev.milestone.inference.forecast;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Sighting;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

final class McaScorerTest {
  private static List<Forecast> score(double... cycles) {
    FunctionState any = new FunctionState(new float[0], List.of(), 1, 1);
    return new McaScorer(0.3)
        .score(DoubleStream.of(cycles).mapToObj(c -> new Sighting(any, any, any, c)).toList());
  }

  @Test
  void timeGoesAsCycles() {
    assertEquals(List.of(new Forecast(0.5, 0.3), new Forecast(2, 0.3)), score(0.5, 2));
  }

  @Test
  void aCandidateWithoutAnEstimateIsAsFastAsStock() {
    Forecast same = new Forecast(1, 0.3);
    assertEquals(List.of(same, same, same), score(Double.NaN, 0, Double.POSITIVE_INFINITY));
  }
}
