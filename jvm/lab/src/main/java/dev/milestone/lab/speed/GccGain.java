package dev.milestone.lab.speed;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tuned GCC over {@code gcc -O3}, on the workloads that have both. */
public record GccGain(SpeedUp speedUp, Map<String, SpeedUp> workloads) {
  static Optional<GccGain> of(List<WorkloadResult> group) {
    List<WorkloadResult> timed =
        group.stream()
            .filter(each -> each.timed(SpeedRow.GCC).isPresent())
            .filter(each -> each.timed(SpeedRow.GCC_TUNED).isPresent())
            .toList();
    Map<String, SpeedUp> workloads = new LinkedHashMap<>();
    timed.forEach(each -> workloads.put(each.name(), over(List.of(each))));
    return timed.isEmpty() ? Optional.empty() : Optional.of(new GccGain(over(timed), workloads));
  }

  private static SpeedUp over(List<WorkloadResult> workloads) {
    return SpeedUp.over(SpeedRow.GCC, workloads, SpeedRow.GCC_TUNED, 0);
  }
}
