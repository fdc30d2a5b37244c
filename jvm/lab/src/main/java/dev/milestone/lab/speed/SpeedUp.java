package dev.milestone.lab.speed;

import dev.milestone.lab.bench.TimeRatio;
import java.util.List;

/** Stock's time over a row's, with its 95% interval. Above 1 is faster than stock. */
public record SpeedUp(double mean, double low, double high) {
  /** The geometric mean over workloads, each of which has the row timed on that input. */
  static SpeedUp of(List<WorkloadResult> workloads, SpeedRow row, int input) {
    return over(SpeedRow.O3, workloads, row, input);
  }

  /** The same over another row than stock. */
  static SpeedUp over(SpeedRow base, List<WorkloadResult> workloads, SpeedRow row, int input) {
    TimeRatio time =
        TimeRatio.of(
            workloads.stream()
                .map(
                    workload ->
                        new TimeRatio.Rounds(
                            workload.name(),
                            workload.timed(row).orElseThrow().nanos().get(input),
                            workload.timed(base).orElseThrow().nanos().get(input)))
                .toList());
    return new SpeedUp(1 / time.ratio().mean(), 1 / time.high(), 1 / time.low());
  }

  static SpeedUp of(WorkloadResult workload, SpeedRow row) {
    return of(List.of(workload), row, 0);
  }

  /** Whether the whole interval lies below 1. */
  boolean isSlower() {
    return high < 1;
  }
}
