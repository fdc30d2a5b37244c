package dev.milestone.lab.bench;

import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Plot;
import dev.milestone.lab.format.PlotCaptions;
import dev.milestone.lab.format.Scale;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;

/** Gain against compile time, with one panel for each target. */
public final class SizePlot {
  /** -O3 loses several times what any row gains, and would squeeze the gains into a corner. */
  private static final int LOSS_SCALE = 5;

  /** A row's CPU time as a ratio to stock, and the per cent of the summed bytes that it saves. */
  private record Point(Row row, double cost, double gain) {
    double doublings() {
      return Math.log(cost) / Math.log(2);
    }

    double height() {
      return gain < 0 ? gain / LOSS_SCALE : gain;
    }

    String label() {
      return row == Row.OZ ? row.label() : Page.format("%s: %.1f%%", row.label(), gain);
    }

    String colour() {
      return row.isPeer() || row == Row.PROTEAN ? Plot.ORANGE : Plot.BLUE;
    }
  }

  private SizePlot() {}

  public static String toSvg(List<SizeResults> panels) {
    return Plot.toSvg(panels.stream().map(SizePlot::panel).toList());
  }

  private static Plot panel(SizeResults results) {
    // A twin has no cost, and the LTO rows have another stock.
    List<Point> points =
        results.rows().stream()
            .filter(row -> row.cost() != null && row.row().stock() == Row.OZ)
            .map(
                row ->
                    new Point(
                        row.row(),
                        Objects.requireNonNull(row.cost()).cpu().mean(),
                        100 * (1 - row.summed().mean())))
            .toList();
    Plot plot = axes(points);
    int projects = results.builds(Row.OZ).size();
    plot.titles(
        results.title() + ": " + projects + (projects == 1 ? " project" : " projects"),
        "Bytes saved against clang -Oz, measured. Losses are drawn at 1/" + LOSS_SCALE + " scale.",
        "CPU time of the compiles as a ratio to clang -Oz, measured, on a log scale");
    List<Plot.Point> places =
        points.stream().map(point -> plot.at(point.doublings(), point.height())).toList();
    PlotCaptions captions = new PlotCaptions(places);
    for (int i = 0; i < points.size(); i++) {
      plot.mark(places.get(i), points.get(i).colour());
      captions.draw(plot, points.get(i).label(), places.get(i), points.get(i).colour());
    }
    return plot;
  }

  private static Plot axes(List<Point> points) {
    // Stock is at the origin. A compile too short to be timed has no place of its own.
    DoubleSummaryStatistics costs =
        points.stream().mapToDouble(Point::doublings).filter(Double::isFinite).summaryStatistics();
    DoubleSummaryStatistics gains =
        points.stream().mapToDouble(Point::height).filter(Double::isFinite).summaryStatistics();
    costs.accept(0);
    gains.accept(0);
    double margin = Math.max(0.5, (gains.getMax() - gains.getMin()) / 20);
    return new Plot(
        new Scale(costs.getMin() - 0.1, Math.max(4, costs.getMax() + 0.5), true, false),
        doublings -> number(Math.pow(2, doublings)) + "x",
        new Scale(gains.getMin() - margin, gains.getMax() + margin, false, true),
        height -> number(height < 0 ? height * LOSS_SCALE : height) + "%");
  }

  private static String number(double value) {
    return Page.format("%.2f", value).replaceFirst("\\.?0*$", "").replaceFirst("^-0$", "0");
  }
}
