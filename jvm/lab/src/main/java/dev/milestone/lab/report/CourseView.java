package dev.milestone.lab.report;

import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.format.Scale;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Run.Step;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The page's part on the course of the search. */
record CourseView(
    String sentence, Chart chart, String quantity, List<Advance> advances, int earlier) {
  private static final int MOST_ADVANCES = 30;

  /** Beyond this many trials their dots overlap, and hints would be most of the page's bytes. */
  private static final int MOST_HINTS = 300;

  /** A trial that became the best. */
  record Advance(int trial, String after, String ratio, String note) {}

  static CourseView of(Run run) {
    Ratios ratios = new Ratios(run);
    List<Step> steps = run.steps();
    Quantity aim = ratios.aim();
    String quantity =
        aim == null ? "cost under " + run.start().goal().objective() : Words.name(aim, run.start());
    Symbols symbols = Symbols.of(steps.stream().map(Step::note).toList());
    List<Advance> advances = new ArrayList<>();
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      if (step.best() == index) {
        String ratio = Words.ratio(ratios.cost(ratios.of(step.trial())));
        advances.add(
            new Advance(
                index + 1, Words.duration(step.seconds()), ratio, symbols.readable(step.note())));
      }
    }
    int earlier = Math.max(0, advances.size() - MOST_ADVANCES);
    return new CourseView(
        sentence(steps),
        chart(steps, ratios, quantity),
        quantity,
        advances.subList(earlier, advances.size()),
        earlier);
  }

  private static String sentence(List<Step> steps) {
    if (steps.isEmpty()) {
      return "No trial was made.";
    }
    long rejected = steps.stream().filter(step -> step.trial().rejection() != null).count();
    return Words.count(steps.size(), "trial")
        + (" in " + Words.duration(steps.get(steps.size() - 1).seconds()))
        + (": " + steps.stream().filter(Step::reused).count() + " reused from the database")
        + (", " + rejected + " rejected.");
  }

  private static Chart chart(List<Step> steps, Ratios ratios, String quantity) {
    double[] costs = steps.stream().mapToDouble(s -> ratios.cost(ratios.of(s.trial()))).toArray();
    double[] best = steps.stream().mapToDouble(s -> ratios.cost(ratios.ofBest(s))).toArray();
    Scale up = scale(DoubleStream.of(best), DoubleStream.of(costs), true);
    Scale across = new Scale(0, Math.max(1, steps.size()) * 1.02, true, false);
    Chart chart = new Chart("trial", quantity + ", as a ratio to stock", across, up);
    chart.line(0, 1, across.high(), 1, "stock");
    double level = 1;
    int since = 0;
    for (int index = 0; index < steps.size(); index++) {
      if (Double.compare(best[index], level) != 0) {
        chart.line(since, level, index + 1, level, "best");
        chart.line(index + 1, level, index + 1, best[index], "best");
        level = best[index];
        since = index + 1;
      }
    }
    chart.line(since, level, steps.size(), level, "best");
    IntStream.range(0, steps.size())
        .forEach(
            index -> {
              Step step = steps.get(index);
              boolean rejected = step.trial().rejection() != null;
              String kind = rejected ? "rejected" : step.best() == index ? "best" : "trial";
              chart.mark(
                  index + 1, rejected ? up.high() : costs[index], kind, "", hint(steps, index));
            });
    return chart;
  }

  static String hint(List<Step> steps, int index) {
    return steps.size() > MOST_HINTS ? "" : "trial " + (index + 1) + ": " + steps.get(index).note();
  }

  /** Holds all that matter, and the others unless a few bad ones would flatten the rest. */
  static Scale scale(DoubleStream mattering, DoubleStream others, boolean isUpright) {
    DoubleSummaryStatistics range = mattering.filter(Double::isFinite).summaryStatistics();
    range.accept(1);
    double ceiling = range.getMax() + Math.max(0.1, (range.getMax() - range.getMin()) / 2);
    others.filter(Double::isFinite).forEach(ratio -> range.accept(Math.min(ratio, ceiling)));
    return Scale.ofRatios(range, isUpright);
  }
}
