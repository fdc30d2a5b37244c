package dev.milestone.lab.speed;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import dev.milestone.lab.speed.WorkloadResult.Making;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What building a row costs, as ratios to stock.
 *
 * @param cpu the geometric mean over workloads, as is {@code memory}, which is of the peaks
 * @param summedCpu of all the workloads together
 */
public record CompileCost(
    double cpu, double summedCpu, double worstCpu, double memory, double worstMemory) {

  /** Empty unless the row and stock have a cost on each workload. */
  static Optional<CompileCost> of(SpeedRow row, List<WorkloadResult> workloads) {
    List<Cost> own = costs(row, workloads);
    List<Cost> stock = costs(SpeedRow.O3, workloads);
    if (own.size() < workloads.size() || stock.size() < workloads.size()) {
      return Optional.empty();
    }
    double[] cpu =
        IntStream.range(0, own.size())
            .mapToDouble(index -> own.get(index).cpu() / stock.get(index).cpu())
            .toArray();
    double[] memory =
        IntStream.range(0, own.size())
            .mapToDouble(
                index ->
                    (double) own.get(index).peakKilobytes()
                        / (double) stock.get(index).peakKilobytes())
            .toArray();
    return Optional.of(
        new CompileCost(
            StatUtils.geometricMean(cpu),
            own.stream().mapToDouble(Cost::cpu).sum() / stock.stream().mapToDouble(Cost::cpu).sum(),
            StatUtils.max(cpu),
            StatUtils.geometricMean(memory),
            StatUtils.max(memory)));
  }

  private static List<Cost> costs(SpeedRow row, List<WorkloadResult> workloads) {
    return workloads.stream()
        .flatMap(each -> each.entry(row).map(Entry::making).map(Making::cost).stream())
        .toList();
  }
}
