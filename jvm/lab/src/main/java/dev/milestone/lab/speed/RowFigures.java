package dev.milestone.lab.speed;

import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A row over those workloads of a group on which it was timed.
 *
 * @param slower the workloads whose whole interval lies below 1
 * @param unseen the speed-up on the input that nothing was tuned or profiled on, if there is one
 * @param size the geometric mean of the programs' text plus data, as a ratio to stock
 * @param muchSlower the workloads whose measured time exceeds stock's by more than 3%
 * @param cost of compiling, where it was taken on each workload
 * @param seconds the mean wall time to build or tune one workload
 */
public record RowFigures(
    SpeedRow row,
    SpeedUp speedUp,
    double median,
    double worst,
    String worstCase,
    List<String> slower,
    List<String> muchSlower,
    @Nullable SpeedUp unseen,
    double size,
    double worstSize,
    @Nullable CompileCost cost,
    double seconds,
    Map<String, SpeedUp> workloads) {
  private static final double MUCH_SLOWER = 1.03;

  static Optional<RowFigures> of(SpeedRow row, List<WorkloadResult> group) {
    List<WorkloadResult> timed =
        group.stream().filter(each -> each.timed(row).isPresent()).toList();
    if (timed.isEmpty()) {
      return Optional.empty();
    }
    List<Entry> entries = timed.stream().map(each -> each.timed(row).orElseThrow()).toList();
    Map<String, SpeedUp> workloads = new LinkedHashMap<>();
    timed.forEach(each -> workloads.put(each.name(), SpeedUp.of(each, row)));
    Map.Entry<String, SpeedUp> worst =
        Collections.min(
            workloads.entrySet(),
            (a, b) -> Double.compare(a.getValue().mean(), b.getValue().mean()));
    double[] sizes = timed.stream().mapToDouble(each -> size(each, row)).toArray();
    return Optional.of(
        new RowFigures(
            row,
            SpeedUp.of(timed, row, 0),
            StatUtils.percentile(
                workloads.values().stream().mapToDouble(SpeedUp::mean).toArray(), 50),
            worst.getValue().mean(),
            worst.getKey(),
            workloads.entrySet().stream()
                .filter(each -> each.getValue().isSlower())
                .map(Map.Entry::getKey)
                .toList(),
            workloads.entrySet().stream()
                .filter(each -> 1 / each.getValue().mean() > MUCH_SLOWER)
                .map(Map.Entry::getKey)
                .toList(),
            entries.stream().allMatch(entry -> entry.nanos().size() > 1)
                ? SpeedUp.of(timed, row, 1)
                : null,
            StatUtils.geometricMean(sizes),
            StatUtils.max(sizes),
            CompileCost.of(row, timed).orElse(null),
            entries.stream().mapToDouble(Entry::seconds).average().orElseThrow(),
            workloads));
  }

  static double size(WorkloadResult workload, SpeedRow row) {
    return (double) workload.timed(row).orElseThrow().bytes()
        / (double) workload.timed(SpeedRow.O3).orElseThrow().bytes();
  }
}
