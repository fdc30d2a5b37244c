package dev.milestone.lab.run;

import java.util.List;

/** Which of an execution's times counts. */
enum Stopwatch {
  PRINTED,
  CPU,
  WALL;

  private static final double BUSY = 0.95;
  private static final double PARALLEL = 1.1;

  /**
   * For a program that only computes, on one thread, CPU time is the wall time that a quiet machine
   * would give, and other processes disturb it far less.
   */
  static Stopwatch fitting(List<Benchmark.Execution> ofStock) {
    if (!Double.isNaN(ofStock.get(0).printed())) {
      return PRINTED;
    }
    double busiest =
        ofStock.stream()
            .mapToDouble(run -> (double) run.result().cpuNanos() / run.result().wallNanos())
            .max()
            .orElseThrow();
    return busiest > BUSY && busiest < PARALLEL ? CPU : WALL;
  }

  double seconds(Benchmark.Execution execution) {
    return switch (this) {
      case PRINTED -> execution.printed();
      case CPU -> Math.max(1, execution.result().cpuNanos()) / 1e9;
      case WALL -> execution.result().wallNanos() / 1e9;
    };
  }
}
