package dev.milestone.lab.report;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.run.Estimate;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Result.Point;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What a run came to, in the words that the terminal and the page share. */
final class Verdict {
  /** One quantity under stock and under the plan. */
  record Row(
      String quantity, String stock, String ours, String ratio, String interval, String basis) {}

  private final Run run;
  private final Ratios ratios;
  private final Figures stock;

  /** The winner, or in an unfinished run the best so far. */
  private final Point point;

  Verdict(Run run) {
    this.run = run;
    ratios = new Ratios(run);
    stock = run.start().stock();
    Result result = run.result();
    point = result != null ? result.winner() : bestSoFar(run);
  }

  private static Point bestSoFar(Run run) {
    int best = run.steps().isEmpty() ? Run.STOCK : run.steps().get(run.steps().size() - 1).best();
    if (best == Run.STOCK) {
      return new Point(ProgramPlan.STOCK, "", run.start().stock(), null, null);
    }
    Trial trial = run.steps().get(best).trial();
    return new Point(trial.plan(), "", trial.figures(), trial.time(), trial.energy());
  }

  Point point() {
    return point;
  }

  String headline() {
    return RewriteView.of(run).map(RewriteView::headline).orElse("") + ofThePlan();
  }

  private String ofThePlan() {
    Result result = run.result();
    String trials = Words.count(run.steps().size(), "trial");
    if (result == null) {
      return ("Unfinished after " + trials + ". ")
          + (point.isStock()
              ? "Nothing has beaten stock so far."
              : "The best so far, not confirmed, is " + gain() + ".");
    }
    if (!result.unmet().isEmpty()) {
      return "No plan meets "
          + result.unmet().stream().map(Budget::toString).collect(Collectors.joining(" and "))
          + (" in " + trials + ". The nearest is ")
          + (point.isStock() ? "stock." : "shown.");
    }
    String verdict =
        point.isStock()
            ? "Nothing beat stock in " + trials + ", so the plan is stock."
            : "The tuned build is " + gain() + ".";
    int points = result.front().size();
    return points == 0 ? verdict : verdict + " The front has " + Words.count(points, "point") + ".";
  }

  private String gain() {
    Quantity aim = ratios.aim();
    Figures ours = ratios.of(point);
    if (aim == null) {
      return change(Quantity.TIME, ours.seconds()) + " and " + change(Quantity.SIZE, ours.bytes());
    }
    Estimate estimate = Ratios.estimate(point, aim);
    String change = change(aim, ours.of(aim));
    if (aim == Quantity.ENERGY) {
      return change + (run.start().energyMeasured() ? ", as measured" : ", as modelled");
    }
    return estimate == null || !Words.hasInterval(estimate) || estimate.ratio() >= 1
        ? change
        : change
            + (" (95% interval " + times(1 / estimate.high()) + " to " + times(1 / estimate.low()))
            + ")";
  }

  private static String change(Quantity quantity, double ratio) {
    String share = Words.percent(Math.abs(1 - ratio));
    return switch (quantity) {
      case TIME ->
          ratio <= 1 ? times(1 / ratio) + " as fast as stock" : share + " slower than stock";
      case SIZE -> share + (ratio <= 1 ? " smaller" : " larger") + " than stock";
      case ENERGY -> share + (ratio <= 1 ? " lower" : " higher") + " in energy than stock";
    };
  }

  private static String times(double factor) {
    return String.format(Locale.ROOT, Math.abs(factor - 1) < 0.02 ? "%.3fx" : "%.2fx", factor);
  }

  /**
   * The quantities that the run took. Where the plan is stock, only stock's figure is filled in.
   */
  List<Row> rows() {
    return Arrays.stream(Quantity.values())
        .filter(
            q ->
                Double.isFinite(point.figures().of(q))
                    || (point.isStock() && Double.isFinite(stock.of(q))))
        .map(this::row)
        .toList();
  }

  private Row row(Quantity quantity) {
    String basis = basis(quantity);
    if (point.isStock()) {
      double amount = point.figures().of(quantity);
      String figure = quantity.format(Double.isFinite(amount) ? amount : stock.of(quantity));
      return new Row(quantity.word(), figure, "", "", "", basis);
    }
    Estimate estimate = Ratios.estimate(point, quantity);
    boolean paired =
        quantity == Quantity.TIME || (quantity == Quantity.ENERGY && run.start().energyMeasured());
    return new Row(
        quantity.word(),
        quantity.format(stock.of(quantity)),
        quantity.format(point.figures().of(quantity)),
        Words.ratio(ratios.of(point).of(quantity)),
        Words.interval(estimate),
        estimate != null && estimate.runs() > 0 && paired
            ? basis + ", " + Words.count(estimate.runs(), "paired run")
            : basis);
  }

  private String basis(Quantity quantity) {
    if (quantity != Quantity.ENERGY) {
      return "measured";
    }
    return (run.start().energyMeasured() ? "measured: " : "modelled: ")
        + run.start().energySource();
  }

  /** The budgets, the control and the tuner's remarks, a sentence each. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    run.start().goal().budgets().forEach(budget -> notes.add(note(budget)));
    Result result = run.result();
    if (result == null) {
      notes.add("It is still going, or was stopped. The same command resumes it.");
      return notes;
    }
    Estimate control = result.control();
    if (control != null) {
      String interval = Words.interval(control);
      notes.add(
          ("Control, stock's time against stock's: " + Words.ratio(control.ratio()))
              + (interval.isEmpty() ? "." : " (" + interval + ")."));
    }
    notes.addAll(result.remarks());
    return notes;
  }

  private String note(Budget budget) {
    Quantity quantity = budget.quantity();
    double excess = budget.excess(point.figures(), stock);
    Result result = run.result();
    boolean met = result != null ? !result.unmet().contains(budget) : excess == 0;
    return ("Budget " + budget + (met ? " is met" : " is not met"))
        + (result == null ? " so far: " : ": ")
        + (quantity.format(point.figures().of(quantity)) + " against a limit of ")
        + quantity.format(budget.limit(stock))
        + (!met && excess > 0 ? ", " + Words.percent(excess) + " over." : ".");
  }
}
