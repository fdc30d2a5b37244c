package dev.milestone.lab.front;

import dev.milestone.core.forecast.Forecast;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import dev.milestone.lab.format.VersionedJson;
import java.util.List;

/**
 * The plans of which none is expected to beat another in time, size and energy at once.
 *
 * @param isEnergyModelled whether the models learnt from modelled energy, rather than a meter's
 * @param points from the fastest on
 */
public record PredictedFront(
    int version,
    long stockBytes,
    boolean isEnergyModelled,
    List<Point> points,
    List<String> remarks) {
  static final int VERSION = 1;

  /** A 95% interval reaches so many standard deviations. */
  private static final double REACH = 1.96;

  /**
   * One plan.
   *
   * @param goals the plugin's options that led to it, or "stock"
   */
  public record Point(
      String file,
      List<String> goals,
      long measuredBytes,
      Forecast predictedTime,
      Forecast predictedEnergy) {}

  public String toJson() {
    return VersionedJson.of(this);
  }

  public String toText() {
    Table table =
        new Table("plan", "bytes, measured", "time, PREDICTED", "energy, PREDICTED", "chosen for");
    for (Point point : points) {
      table.add(
          point.file(),
          Page.format(
              "%d (%.3f)",
              point.measuredBytes(), (double) point.measuredBytes() / (double) stockBytes),
          interval(point.predictedTime()),
          interval(point.predictedEnergy()),
          String.join(", ", point.goals()));
    }
    StringBuilder text = new StringBuilder(table.toString());
    text.append(
            "\nThe program was not run. Time and energy are predicted ratios to stock, with the")
        .append(" models' 95% intervals;\n`milestone tune --pareto` measures them.")
        .append(isEnergyModelled ? " The models learnt from modelled energy.\n" : "\n");
    remarks.forEach(remark -> text.append(remark).append('\n'));
    return text.append("Replay a plan in a clean build, with CC=milestone-cc and")
        .append(" MILESTONE_OPTIONS=\"plan=FILE\", by its absolute path.\n")
        .toString();
  }

  private static String interval(Forecast forecast) {
    return Page.format(
        "%.3f (%.2f to %.2f)", forecast.ratio(), forecast.bound(-REACH), forecast.bound(REACH));
  }
}
