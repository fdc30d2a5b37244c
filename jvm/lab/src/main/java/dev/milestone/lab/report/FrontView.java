package dev.milestone.lab.report;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.format.Scale;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Result.Point;
import dev.milestone.lab.trials.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The page's part on the trade-off. A run without {@code --pareto} has no rows, and its charts show
 * the winner among the trials.
 */
record FrontView(List<Chart> charts, List<Row> rows) {
  record Row(int number, String label, List<Cell> cells, String file, String replay) {}

  record Cell(String quantity, String amount, String ratio, String interval) {}

  static FrontView of(Run run, Point winner) {
    Result result = run.result();
    List<Point> front = result == null ? List.of() : result.front();
    List<Quantity> known =
        Arrays.stream(Quantity.values())
            .filter(quantity -> Double.isFinite(run.start().stock().of(quantity)))
            .toList();
    List<Chart> charts =
        known.stream()
            .filter(quantity -> quantity != Quantity.SIZE && known.contains(Quantity.SIZE))
            .map(quantity -> chart(run, front, winner, quantity))
            .toList();
    List<Row> rows = new ArrayList<>();
    for (Point point : front) {
      rows.add(
          new Row(
              rows.size() + 1,
              point.isStock() ? "stock" : point.plan().equals(winner.plan()) ? "the winner" : "",
              known.stream().map(quantity -> cell(run, point, quantity)).toList(),
              point.file(),
              Replay.command(run.start().subject(), point)));
    }
    return new FrontView(charts, rows);
  }

  private static Cell cell(Run run, Point point, Quantity quantity) {
    return new Cell(
        Words.name(quantity, run.start()),
        quantity.format(point.figures().of(quantity)),
        Words.ratio(new Ratios(run).of(point).of(quantity)),
        Words.interval(Ratios.estimate(point, quantity)));
  }

  private static Chart chart(Run run, List<Point> front, Point winner, Quantity up) {
    Ratios ratios = new Ratios(run);
    List<Point> points = new ArrayList<>(front);
    if (front.stream().noneMatch(point -> point.plan().equals(winner.plan()))) {
      points.add(winner);
    }
    List<Figures> picked = points.stream().map(ratios::of).toList();
    List<Integer> accepted =
        IntStream.range(0, run.steps().size())
            .filter(index -> run.steps().get(index).trial().rejection() == null)
            .boxed()
            .toList();
    List<Figures> trials =
        accepted.stream().map(i -> ratios.of(run.steps().get(i).trial())).toList();
    Chart chart =
        new Chart(
            "size, as a ratio to stock",
            Words.name(up, run.start()) + ", as a ratio to stock",
            scale(picked, trials, Quantity.SIZE),
            scale(picked, trials, up));
    cross(chart, Quantity.SIZE, 1, "stock");
    cross(chart, up, 1, "stock");
    Figures stock = run.start().stock();
    for (Budget budget : run.start().goal().budgets()) {
      if (budget.quantity() == up || budget.quantity() == Quantity.SIZE) {
        cross(
            chart, budget.quantity(), budget.limit(stock) / stock.of(budget.quantity()), "budget");
      }
    }
    for (int index = 0; index < trials.size(); index++) {
      String hint = CourseView.hint(run.steps(), accepted.get(index));
      chart.mark(trials.get(index).bytes(), trials.get(index).of(up), "trial", "", hint);
    }
    // From the last, so that the winner hides no number.
    for (int index = picked.size() - 1; index >= 0; index--) {
      String label = index < front.size() ? String.valueOf(index + 1) : "";
      chart.mark(picked.get(index).bytes(), picked.get(index).of(up), "point", label, "");
    }
    return chart;
  }

  private static Scale scale(List<Figures> picked, List<Figures> trials, Quantity quantity) {
    return CourseView.scale(
        picked.stream().mapToDouble(point -> point.of(quantity)),
        trials.stream().mapToDouble(trial -> trial.of(quantity)),
        quantity != Quantity.SIZE);
  }

  /** Draws a line across the chart, if the ratio is on it. */
  private static void cross(Chart chart, Quantity quantity, double ratio, String kind) {
    Scale x = chart.horizontal();
    Scale y = chart.vertical();
    if (quantity == Quantity.SIZE && x.low() <= ratio && ratio <= x.high()) {
      chart.line(ratio, y.low(), ratio, y.high(), kind);
    } else if (quantity != Quantity.SIZE && y.low() <= ratio && ratio <= y.high()) {
      chart.line(x.low(), ratio, x.high(), ratio, kind);
    }
  }
}
