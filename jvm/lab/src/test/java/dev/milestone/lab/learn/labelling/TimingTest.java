package dev.milestone.lab.learn.labelling;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.FunctionMeasurement.Call;
import dev.milestone.core.measure.Measurement;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class TimingTest {
  @Test
  void timeIsSharedWithAWarmCalleeThatWasInlinedEvenThroughAColdWrapper() {
    Measurement stock =
        object(
            Map.of(
                "f",
                List.of("wrapper", "log"),
                "wrapper",
                List.of("hot"),
                "g",
                List.of("log"),
                "hot",
                List.of(),
                "log",
                List.of()));
    Measurement inlined =
        object(Map.of("f", List.of(), "g", List.of(), "hot", List.of(), "log", List.of()));
    Kin kin = new Kin(stock, inlined, name -> true, Set.of("f", "g", "hot")::contains, false);
    assertEquals(Set.of("f", "wrapper", "hot"), kin.of("f"));
    assertEquals(Set.of("g"), kin.of("g"));
  }

  @Test
  void aCopiedLoopMovesNoTime() {
    Measurement stock = object(Map.of("f", List.of("hot"), "hot", List.of()));
    Measurement copied = object(Map.of("f", List.of("hot", "hot"), "hot", List.of()));
    assertEquals(Set.of("f"), new Kin(stock, copied, name -> true, name -> true, true).of("f"));
    assertEquals(
        Set.of("f", "hot"), new Kin(stock, copied, name -> true, name -> true, false).of("f"));
  }

  @Test
  void theControlBearsAnOutlierButNotADrift() {
    assertTrue(Track.isSteady(new double[] {1, 1.01, 1.5, 0.99, 1, 1, 1.01, 1}, 0.03));
    assertFalse(Track.isSteady(new double[] {1, 1, 1, 1, 1.2, 1.2, 1.2, 1.2}, 0.03));
    assertFalse(Track.isSteady(new double[] {1, 1.05, 1, 1.05, 1, 1.05}, 0.03));
  }

  @Test
  void theStatedErrorIsNearTheTrueOne() {
    Random random = new Random(1);
    double squares = 0;
    double stated = 0;
    for (int trial = 0; trial < 2000; trial++) {
      double[] stock = DoubleStream.generate(() -> random.nextGaussian(1, 0.02)).limit(9).toArray();
      double[] runs =
          DoubleStream.generate(() -> random.nextGaussian(0.5, 0.01)).limit(3).toArray();
      Times times = Times.beside(runs, stock);
      squares += Math.pow(times.seconds() - 0.5, 2);
      stated += Math.pow(times.error(), 2);
    }
    assertEquals(1, Math.sqrt(stated / squares), 0.15);
  }

  private static Measurement object(Map<String, List<String>> callees) {
    Map<String, FunctionMeasurement> functions = new HashMap<>();
    callees.forEach(
        (name, called) -> {
          List<Call> calls =
              called.stream()
                  .distinct()
                  .map(callee -> new Call(callee, Collections.frequency(called, callee), 0, 0))
                  .toList();
          functions.put(
              name, new FunctionMeasurement(name, 0, 10, 0, 0, 8, 1, 1, calls, List.of()));
        });
    return new Measurement(0, 0, 0, 0, Set.of(), functions, List.of());
  }
}
