package dev.milestone.training.evolve;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import dev.milestone.lab.bench.Svg;
import dev.milestone.training.evolve.Course.Round;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The gain on validation by round. */
final class CoursePlot {
  private static final int WIDTH = 720;
  private static final int HEIGHT = 420;
  private static final int MARGIN = 50;
  private static final Color KEPT = new Color(0x0969da);
  private static final Color LOST = new Color(0xbc4c00);
  private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  private static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 14);

  private CoursePlot() {}

  /** The course has at least one round. */
  static String toSvg(Course course) throws IOException {
    System.setProperty("java.awt.headless", "true");
    List<Round> rounds = course.rounds();
    List<Round> lost = rounds.stream().filter(round -> !round.replaced()).toList();
    double[] numbers =
        DoubleStream.concat(DoubleStream.of(0), rounds.stream().mapToDouble(Round::round))
            .toArray();
    double[] gains =
        DoubleStream.concat(
                DoubleStream.of(rounds.get(0).incumbentGain()),
                rounds.stream().mapToDouble(Round::gain))
            .toArray();
    double[] losing = lost.stream().mapToDouble(Round::challengerGain).toArray();

    XYChart chart = new XYChart(WIDTH, HEIGHT);
    XYSeries kept = chart.addSeries("kept", numbers, gains);
    kept.setMarker(SeriesMarkers.CIRCLE)
        .setMarkerColor(KEPT)
        .setLineColor(KEPT)
        .setLineStyle(new BasicStroke(2));
    if (!lost.isEmpty()) {
      XYSeries losers =
          chart.addSeries("lost", lost.stream().mapToDouble(Round::round).toArray(), losing);
      losers.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter);
      losers.setMarker(SeriesMarkers.DIAMOND).setMarkerColor(LOST);
    }
    style(
        chart.getStyler(),
        rounds.size(),
        Stream.of(gains, losing).flatMapToDouble(DoubleStream::of).toArray());
    VectorGraphics2D graphics = new VectorGraphics2D();
    chart.paint(graphics, WIDTH, HEIGHT);

    // As text: XChart would write each letter as an outline.
    graphics.setColor(Color.BLACK);
    graphics.setFont(TITLE);
    graphics.drawString("Gain on validation by round", MARGIN, 20);
    graphics.setFont(FONT);
    graphics.drawString(
        "Stock's cost that the choices save, by lookup in measured labels. Diamonds are models that lost.",
        MARGIN,
        38);
    graphics.drawString("Round", WIDTH / 2, HEIGHT - 28);
    graphics.setColor(KEPT);
    for (int index = 0; index < gains.length; index++) {
      if (index == 0 || gains[index] != gains[index - 1]) {
        graphics.drawString(
            String.format(Locale.ROOT, "%.1f%%", 100 * gains[index]),
            (int) chart.getScreenXFromChart(numbers[index]) - 16,
            (int) chart.getScreenYFromChart(gains[index]) - 10);
      }
    }
    return Svg.of(graphics, WIDTH, HEIGHT);
  }

  private static void style(XYStyler style, int rounds, double[] gains) {
    double least = Math.min(0, DoubleStream.of(gains).min().orElse(0));
    double most = Math.max(0.01, DoubleStream.of(gains).max().orElse(0));
    style
        .setXAxisMin(0.0)
        .setXAxisMax((double) rounds)
        .setYAxisMin(least)
        .setYAxisMax(most + (most - least) / 12);
    style.setXAxisTickMarkSpacingHint(Math.max(40, (WIDTH - 4 * MARGIN) / rounds));
    style.setxAxisTickLabelsFormattingFunction(
        round ->
            round == 0
                ? "start"
                : round == Math.rint(round) ? Long.toString(Math.round(round)) : " ");
    style.setyAxisTickLabelsFormattingFunction(
        gain -> String.format(Locale.ROOT, "%.1f%%", 100 * gain));
    style.setAxisTickLabelsFont(FONT).setAxisTitlesVisible(false);
    style.setChartTitleVisible(false).setChartPadding(MARGIN);
    style.setPlotGridLinesColor(new Color(0xe6e8eb));
    style.setMarkerSize(9).setLegendVisible(false);
    style.setChartBackgroundColor(Color.WHITE).setPlotBackgroundColor(Color.WHITE);
  }
}
