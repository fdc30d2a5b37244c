package dev.milestone.lab.speed;

import dev.milestone.core.goal.Figures;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import dev.milestone.lab.speed.WorkloadResult.Making;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;

/** What the evaluator found of each row on one workload. No prediction has a part in it. */
record Verdicts(WorkloadResult workload) {
  /**
   * Ratios to stock of the time, the bytes of the program's own objects, and the energy; NaN for
   * what was not taken. Empty unless the row was timed.
   */
  Optional<Figures> of(SpeedRow row) {
    return workload
        .timed(row)
        .map(
            entry -> {
              Entry stock = workload.timed(SpeedRow.O3).orElseThrow();
              double time = 1 / SpeedUp.of(workload, row).mean();
              return new Figures(
                  time, bytes(entry) / bytes(stock), joules(entry, time) / joules(stock, 1));
            });
  }

  private static double bytes(Entry entry) {
    Making making = entry.making();
    return making == null ? Double.NaN : (double) making.objectBytes();
  }

  private double joules(Entry entry, double time) {
    if (entry.meteredJoules() != null) {
      return entry.meteredJoules();
    }
    double[] stock =
        workload.timed(SpeedRow.O3).orElseThrow().nanos().get(0).stream()
            .mapToDouble(nanos -> (double) nanos / 1e9)
            .toArray();
    return entry.workJoules() == null
        ? Double.NaN
        : entry.workJoules() + EnergyModel.STATIC_WATTS * time * StatUtils.percentile(stock, 50);
  }
}
