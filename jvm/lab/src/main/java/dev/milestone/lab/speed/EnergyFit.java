package dev.milestone.lab.speed;

import dev.milestone.core.goal.Figures;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.jspecify.annotations.Nullable;

/**
 * How closely energy follows time, over the distinct programs that are not stock's.
 *
 * @param isMeasured whether a meter gave the energy of every workload
 * @param correlation Pearson's, of the logarithms of the two ratios to stock; null if undefined
 * @param meanGap by what share the larger of a program's two ratios exceeds the smaller
 * @param ofObjective the geometric mean of the energy under {@code objective=energy}, as a ratio to
 *     stock, and {@code ofSpeed} that of the plugin without options; null unless all have it
 */
public record EnergyFit(
    boolean isMeasured,
    int programs,
    @Nullable Double correlation,
    double meanGap,
    double largestGap,
    @Nullable Double ofObjective,
    @Nullable Double ofSpeed) {

  static Optional<EnergyFit> of(List<WorkloadResult> workloads) {
    List<Figures> points =
        workloads.stream()
            .flatMap(
                workload ->
                    workload.rows().stream()
                        .filter(entry -> entry.row().isKnownPlan(true))
                        .flatMap(entry -> new Verdicts(workload).of(entry.row()).stream())
                        .filter(point -> point.seconds() != 1 && Double.isFinite(point.joules()))
                        .distinct())
            .toList();
    if (points.isEmpty()) {
      return Optional.empty();
    }
    double[] gaps =
        logarithms(
            points,
            point -> Math.max(point.joules() / point.seconds(), point.seconds() / point.joules()));
    double correlation =
        points.size() < 3
            ? Double.NaN
            : new PearsonsCorrelation()
                .correlation(
                    logarithms(points, Figures::seconds), logarithms(points, Figures::joules));
    return Optional.of(
        new EnergyFit(
            workloads.stream().allMatch(WorkloadResult::isMetered),
            points.size(),
            Double.isNaN(correlation) ? null : correlation,
            Math.expm1(StatUtils.mean(gaps)),
            Math.expm1(StatUtils.max(gaps)),
            mean(SpeedRow.ENERGY, workloads),
            mean(SpeedRow.PREDICTED, workloads)));
  }

  private static double[] logarithms(List<Figures> points, ToDoubleFunction<Figures> figure) {
    return points.stream().mapToDouble(figure).map(Math::log).toArray();
  }

  private static @Nullable Double mean(SpeedRow row, List<WorkloadResult> workloads) {
    double mean =
        StatUtils.geometricMean(
            workloads.stream()
                .mapToDouble(
                    each -> new Verdicts(each).of(row).map(Figures::joules).orElse(Double.NaN))
                .toArray());
    return Double.isNaN(mean) ? null : mean;
  }
}
