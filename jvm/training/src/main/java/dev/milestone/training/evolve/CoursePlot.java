package dev.milestone.training.evolve;

import dev.milestone.lab.format.Plot;
import dev.milestone.lab.format.Plot.Point;
import dev.milestone.lab.format.Scale;
import dev.milestone.training.evolve.Course.Round;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** The gain on validation by round. */
final class CoursePlot {
  private CoursePlot() {}

  /** The course has at least one round. */
  static String toSvg(Course course) {
    List<Round> rounds = course.rounds();
    Plot plot = axes(rounds);
    plot.titles(
        "Gain on validation by round",
        "Stock's cost that the choices save, by lookup in measured labels. Diamonds are models that lost.",
        "Round");
    double gain = rounds.get(0).incumbentGain();
    Point last = plot.at(0, gain);
    plot.mark(last, Plot.BLUE);
    label(plot, gain, last);
    for (Round round : rounds) {
      Point place = plot.at(round.round(), round.gain());
      plot.line(last, place, Plot.BLUE, 2);
      plot.mark(place, Plot.BLUE);
      if (round.gain() != gain) {
        label(plot, round.gain(), place);
      }
      if (!round.replaced()) {
        plot.mark(plot.at(round.round(), round.challengerGain()), Plot.ORANGE);
      }
      gain = round.gain();
      last = place;
    }
    return Plot.toSvg(List.of(plot));
  }

  private static Plot axes(List<Round> rounds) {
    DoubleSummaryStatistics gains =
        rounds.stream()
            .flatMapToDouble(
                round -> DoubleStream.of(round.incumbentGain(), round.challengerGain()))
            .filter(Double::isFinite)
            .summaryStatistics();
    double least = Math.min(0, gains.getMin());
    double most = Math.max(0.01, gains.getMax());
    return new Plot(
        new Scale(0, rounds.size(), true, false),
        round -> round == 0 ? "start" : Long.toString(Math.round(round)),
        new Scale(least, most + (most - least) / 12, false, true),
        CoursePlot::percent);
  }

  private static void label(Plot plot, double gain, Point place) {
    plot.text(percent(gain), new Point(place.x(), place.y() - 10), Plot.BLUE, "middle");
  }

  private static String percent(double gain) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * gain);
  }
}
