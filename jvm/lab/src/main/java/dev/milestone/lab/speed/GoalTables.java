package dev.milestone.lab.speed;

import static dev.milestone.lab.format.Page.format;

import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.Table;
import dev.milestone.lab.speed.SpeedReport.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sections on blends, budgets and energy, in Markdown. */
final class GoalTables {
  private GoalTables() {}

  static void add(Page page, String title, Summary summary) {
    Blends blends = summary.blends();
    if (blends != null) {
      page.section(
          title + ": size and time by mu",
          "Measured ratios to `clang -O3`; size is that of the program's own objects. A hypervolume"
              + " is the share of the box up to twice stock's time and size that a front dominates:"
              + " the blends with the plugin's default, or clang's -O1, -O2, -O3, -Os and -Oz.",
          blends(blends));
    }
    if (!summary.budgets().isEmpty()) {
      page.section(
          title + ": budgets",
          "A budget counts if a known plan meets it. Size is that of the program's own objects. A"
              + " build is warned if any of its files is; those columns cover every budget.",
          budgets(summary.budgets()));
    }
    List<BudgetCase> missed =
        summary.budgets().stream()
            .filter(each -> each.witnessWithRuns() != null && !each.met())
            .toList();
    if (!missed.isEmpty() && !summary.testOnly()) {
      page.section(title + ": budgets missed", "Those that a known plan meets.", misses(missed));
    }
    EnergyFit fit = summary.energy();
    if (fit != null) {
      page.section(
          title + ": energy against time",
          fit.isMeasured()
              ? "Energy is measured, as a ratio to stock."
              : "Energy is modelled, as a ratio to stock, and the measured time is one of its terms.",
          energy(fit));
    }
  }

  private static Table blends(Blends blends) {
    List<String> headings = new ArrayList<>(List.of("workload"));
    for (String figure : List.of("size, ", "time, ")) {
      Blends.ROWS.forEach(row -> headings.add(figure + row.setting()));
    }
    headings.addAll(List.of("monotone", "hypervolume", "of stock's levels"));
    Table table = new Table(headings);
    for (Blends.Curve curve :
        Stream.concat(blends.workloads().stream(), Stream.of(blends.mean())).toList()) {
      List<String> cells = new ArrayList<>(List.of(curve.name()));
      Stream.concat(curve.sizes().stream(), curve.times().stream())
          .forEach(ratio -> cells.add(number(ratio)));
      cells.addAll(
          List.of(word(curve.isMonotone()), number(curve.hypervolume()), number(curve.ofLevels())));
      table.add(cells);
    }
    return table;
  }

  private static Table budgets(List<BudgetCase> cases) {
    Table table =
        new Table(
            "quantity",
            "budgets",
            "met, of those that count",
            "with tuned and PGO plans known",
            "misses that were warned",
            "warnings that were false");
    for (Quantity quantity : Quantity.values()) {
      List<BudgetCase> own = cases.stream().filter(each -> each.quantity() == quantity).toList();
      if (!own.isEmpty()) {
        table.add(line(quantity.word(), own));
      }
    }
    table.add(line("all", cases));
    return table;
  }

  private static List<String> line(String heading, List<BudgetCase> cases) {
    return List.of(
        heading,
        Integer.toString(cases.size()),
        share(cases, each -> each.witness() != null, BudgetCase::met),
        share(cases, each -> each.witnessWithRuns() != null, BudgetCase::met),
        share(cases, each -> !each.met(), BudgetCase::warned),
        share(cases, BudgetCase::warned, BudgetCase::met));
  }

  private static String share(
      List<BudgetCase> cases, Predicate<BudgetCase> among, Predicate<BudgetCase> counted) {
    long all = cases.stream().filter(among).count();
    long some = cases.stream().filter(among.and(counted)).count();
    return some + " of " + all + (all == 0 ? "" : format(" (%.0f%%)", 100.0 * some / all));
  }

  private static Table misses(List<BudgetCase> missed) {
    Table table = new Table("workload", "budget", "result", "warned", "met by");
    for (BudgetCase each : missed) {
      table.add(
          each.workload(),
          "max-" + each.quantity().word() + "=" + each.limit(),
          number(each.result()),
          word(each.warned()),
          Objects.toString(each.witness(), each.witnessWithRuns() + ", which needs a run"));
    }
    return table;
  }

  private static Table energy(EnergyFit fit) {
    Table table =
        new Table(
            "programs",
            "correlation of log ratios",
            "mean gap",
            "largest gap",
            "energy, objective=energy",
            "energy, no options");
    table.add(
        Integer.toString(fit.programs()),
        number(fit.correlation()),
        format("%.1f%%", 100 * fit.meanGap()),
        format("%.1f%%", 100 * fit.largestGap()),
        number(fit.ofObjective()),
        number(fit.ofSpeed()));
    return table;
  }

  private static String number(@Nullable Double value) {
    return value == null ? "" : format("%.3f", value);
  }

  private static String word(boolean value) {
    return value ? "yes" : "no";
  }
}
