package dev.milestone.lab.speed;

import dev.milestone.core.goal.Figures;
import dev.milestone.lab.bench.TimeRatio;
import dev.milestone.lab.pareto.Front;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * How size and time follow mu, on each workload that has every blend and as a whole.
 *
 * @param mean of the workloads: geometric for ratios, and arithmetic for hypervolumes
 */
public record Blends(List<Curve> workloads, Curve mean) {
  static final List<SpeedRow> ROWS = List.of(SpeedRow.MU_0_1, SpeedRow.MU_0_5, SpeedRow.MU_0_9);

  private static final List<SpeedRow> FRONT =
      List.of(SpeedRow.PREDICTED, SpeedRow.MU_0_1, SpeedRow.MU_0_5, SpeedRow.MU_0_9);
  private static final List<SpeedRow> LEVELS =
      List.of(SpeedRow.O1, SpeedRow.O2, SpeedRow.O3, SpeedRow.OS, SpeedRow.OZ);

  /** Twice stock's time and size, as in the reports of {@code milestone tune}. */
  private static final Figures REFERENCE = new Figures(2, 2, Double.NaN);

  /**
   * Ratios to stock, from the least mu on. Size is that of the program's own objects.
   *
   * @param isMonotone of a workload: no step is larger, nor faster over its whole interval. Of the
   *     mean: each step is smaller and slower.
   * @param hypervolume of the blends and the plugin without options, and {@code ofLevels} that of
   *     stock's levels; null if one of those rows is missing
   */
  public record Curve(
      String name,
      List<Double> sizes,
      List<Double> times,
      boolean isMonotone,
      @Nullable Double hypervolume,
      @Nullable Double ofLevels) {}

  static Optional<Blends> of(List<WorkloadResult> results) {
    List<Curve> curves = results.stream().flatMap(each -> curve(each).stream()).toList();
    if (curves.isEmpty()) {
      return Optional.empty();
    }
    List<Double> sizes = means(curves, Curve::sizes);
    List<Double> times = means(curves, Curve::times);
    boolean isMonotone =
        IntStream.range(1, ROWS.size())
            .allMatch(mu -> sizes.get(mu) < sizes.get(mu - 1) && times.get(mu) > times.get(mu - 1));
    return Optional.of(
        new Blends(
            curves,
            new Curve(
                "mean",
                sizes,
                times,
                isMonotone,
                mean(curves, Curve::hypervolume),
                mean(curves, Curve::ofLevels))));
  }

  private static Optional<Curve> curve(WorkloadResult workload) {
    return points(workload, ROWS)
        .map(
            points ->
                new Curve(
                    workload.name(),
                    points.stream().map(Figures::bytes).toList(),
                    points.stream().map(Figures::seconds).toList(),
                    IntStream.range(1, ROWS.size())
                        .allMatch(
                            mu ->
                                points.get(mu).bytes() <= points.get(mu - 1).bytes()
                                    && !isFaster(workload, ROWS.get(mu), ROWS.get(mu - 1))),
                    hypervolume(workload, FRONT),
                    hypervolume(workload, LEVELS)));
  }

  private static Optional<List<Figures>> points(WorkloadResult workload, List<SpeedRow> rows) {
    return Optional.of(
            rows.stream()
                .flatMap(row -> new Verdicts(workload).of(row).stream())
                .filter(point -> Double.isFinite(point.bytes()))
                .toList())
        .filter(points -> points.size() == rows.size());
  }

  private static @Nullable Double hypervolume(WorkloadResult workload, List<SpeedRow> rows) {
    return points(workload, rows).map(points -> Front.hypervolume(points, REFERENCE)).orElse(null);
  }

  private static boolean isFaster(WorkloadResult workload, SpeedRow one, SpeedRow other) {
    TimeRatio.Rounds rounds =
        new TimeRatio.Rounds(
            workload.name(),
            workload.timed(one).orElseThrow().nanos().get(0),
            workload.timed(other).orElseThrow().nanos().get(0));
    return TimeRatio.of(List.of(rounds)).high() < 1;
  }

  private static List<Double> means(List<Curve> curves, Function<Curve, List<Double>> ratios) {
    return IntStream.range(0, ROWS.size())
        .mapToObj(
            mu ->
                StatUtils.geometricMean(
                    curves.stream().mapToDouble(curve -> ratios.apply(curve).get(mu)).toArray()))
        .toList();
  }

  private static @Nullable Double mean(
      List<Curve> curves, Function<Curve, @Nullable Double> volume) {
    double sum = 0;
    for (Curve curve : curves) {
      Double each = volume.apply(curve);
      if (each == null) {
        return null;
      }
      sum += each;
    }
    return sum / curves.size();
  }
}
