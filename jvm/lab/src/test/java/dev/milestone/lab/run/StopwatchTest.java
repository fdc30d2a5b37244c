package dev.milestone.lab.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StopwatchTest {
  @Test
  void cpuTimeCountsOnlyForOneThreadThatNeverWaits() {
    assertEquals(Stopwatch.CPU, Stopwatch.fitting(List.of(run(300, 99), run(100, 99))));
    assertEquals(Stopwatch.WALL, Stopwatch.fitting(List.of(run(100, 60), run(100, 60))));
    assertEquals(Stopwatch.WALL, Stopwatch.fitting(List.of(run(200, 199), run(100, 199))));
  }

  private static Benchmark.Execution run(long wall, long cpu) {
    Output none = new Capture().finish();
    return new Benchmark.Execution(
        new Shell.Result(0, none, none, wall, cpu), Double.NaN, Optional.empty());
  }
}
