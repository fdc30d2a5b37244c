package dev.milestone.lab.bench;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Gain against compile time, with one panel for each target. */
public final class SizePlot {
  private static final int WIDTH = 860;
  private static final int HEIGHT = 540;
  private static final int MARGIN = 45;
  private static final Color OURS = new Color(0x0969da);
  private static final Color PEERS = new Color(0xbc4c00);
  private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 14);

  /** -O3 loses several times what any row gains, and would squeeze the gains into a corner. */
  private static final int LOSS_SCALE = 5;

  /** A row's CPU time as a ratio to stock, and the per cent of the summed bytes that it saves. */
  private record Point(Row row, double cost, double gain) {
    /** XChart's own logarithmic axis labels either whole decades or too many ticks to read. */
    double doublings() {
      return Math.log(cost) / Math.log(2);
    }

    double height() {
      return gain < 0 ? gain / LOSS_SCALE : gain;
    }

    String label() {
      return row == Row.OZ ? row.label() : Page.format("%s: %.1f%%", row.label(), gain);
    }

    Color colour() {
      return row.isPeer() || row == Row.PROTEAN ? PEERS : OURS;
    }
  }

  private SizePlot() {}

  public static String toSvg(List<SizeResults> panels) throws IOException {
    System.setProperty("java.awt.headless", "true");
    VectorGraphics2D graphics = new VectorGraphics2D();
    for (SizeResults panel : panels) {
      paint(panel, graphics);
      graphics.translate(0, HEIGHT);
    }
    return Svg.of(graphics, WIDTH, (double) HEIGHT * panels.size());
  }

  private static void paint(SizeResults results, Graphics2D graphics) {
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
    XYChart chart = chart(points);
    chart.paint(graphics, WIDTH, HEIGHT);
    titles(results, graphics);

    List<Point2D> places = new ArrayList<>();
    for (Point point : points) {
      places.add(
          new Point2D.Double(
              chart.getScreenXFromChart(point.doublings()),
              chart.getScreenYFromChart(point.height())));
    }
    Labels labels = new Labels(new Rectangle2D.Double(75, 50, WIDTH - 125, HEIGHT - 125), places);
    graphics.setFont(FONT);
    for (int i = 0; i < points.size(); i++) {
      graphics.setColor(points.get(i).colour());
      labels.draw(graphics, points.get(i).label(), places.get(i));
    }
  }

  /** As text: XChart would write each letter as an outline, at several kilobytes apiece. */
  private static void titles(SizeResults results, Graphics2D graphics) {
    int projects = results.builds(Row.OZ).size();
    graphics.setColor(Color.BLACK);
    graphics.setFont(TITLE);
    graphics.drawString(
        results.title() + ": " + projects + (projects == 1 ? " project" : " projects"), MARGIN, 20);
    graphics.setFont(FONT);
    graphics.drawString(
        "Bytes saved against clang -Oz, measured. Losses are drawn at 1/" + LOSS_SCALE + " scale.",
        MARGIN,
        37);
    graphics.drawString(
        "CPU time of the compiles as a ratio to clang -Oz, measured, on a log scale",
        WIDTH / 4,
        HEIGHT - 28);
  }

  private static XYChart chart(List<Point> points) {
    XYChart chart = new XYChart(WIDTH, HEIGHT);
    for (Point point : points) {
      XYSeries series =
          chart.addSeries(
              point.row().label(), new double[] {point.doublings()}, new double[] {point.height()});
      series.setMarker(point.colour().equals(OURS) ? SeriesMarkers.CIRCLE : SeriesMarkers.DIAMOND);
      series.setMarkerColor(point.colour());
    }
    DoubleSummaryStatistics costs =
        points.stream().mapToDouble(Point::doublings).summaryStatistics();
    DoubleSummaryStatistics gains = points.stream().mapToDouble(Point::height).summaryStatistics();
    double margin = Math.max(0.5, (gains.getMax() - gains.getMin()) / 20);
    XYStyler style = chart.getStyler();
    style.setDefaultSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
    style.setXAxisMin(costs.getMin() - 0.1).setXAxisMax(Math.max(4, costs.getMax() + 0.5));
    style.setYAxisMin(gains.getMin() - margin).setYAxisMax(gains.getMax() + margin);
    style.setxAxisTickLabelsFormattingFunction(doublings -> number(Math.pow(2, doublings)) + "x");
    style.setyAxisTickLabelsFormattingFunction(
        height -> number(height < 0 ? height * LOSS_SCALE : height) + "%");
    style.setAxisTickLabelsFont(FONT).setAxisTitlesVisible(false);
    style.setChartTitleVisible(false).setChartPadding(MARGIN);
    style.setPlotGridLinesColor(new Color(0xe6e8eb));
    style.setMarkerSize(9).setLegendVisible(false);
    // Opaque, so that the plot reads the same on a dark page.
    style.setChartBackgroundColor(Color.WHITE).setPlotBackgroundColor(Color.WHITE);
    return chart;
  }

  private static String number(double value) {
    return Page.format("%.2f", value).replaceFirst("\\.?0*$", "").replaceFirst("^-0$", "0");
  }
}
