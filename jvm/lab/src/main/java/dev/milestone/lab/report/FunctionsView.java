package dev.milestone.lab.report;

import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.trials.ProgramPlan;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Result.FunctionGain;
import dev.milestone.lab.trials.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page's parts on what each function gained, and why.
 *
 * @param more how many functions are left out, having gained less than those shown
 */
record FunctionsView(List<Row> rows, List<Reason> reasons, int more) {
  private static final int MOST = 40;

  record Row(String name, String job, List<Change> changes) {}

  /** The bars are percentages of the largest figure of any function. */
  record Change(
      String quantity, String stock, String ours, String ratio, String stockBar, String bar) {}

  /** A recipe, of a function or of a whole job. */
  record Reason(String name, String job, List<Meaning> actions, List<String> why) {}

  record Meaning(String action, String text) {}

  static FunctionsView of(Run run, ProgramPlan plan) {
    boolean bySize = run.start().goal().objective().isSize();
    List<FunctionGain> all = gains(run.result(), plan);
    Comparator<FunctionGain> time =
        Comparator.comparing(g -> known(g.seconds() - g.stockSeconds()));
    Comparator<FunctionGain> size = Comparator.comparing(g -> known(g.bytes() - g.stockBytes()));
    List<FunctionGain> shown =
        all.stream()
            .sorted(bySize ? size.thenComparing(time) : time.thenComparing(size))
            .limit(MOST)
            .toList();
    Symbols symbols = Symbols.of(shown.stream().flatMap(FunctionsView::symbols).toList());
    List<Reason> reasons = new ArrayList<>();
    plan.modules()
        .forEach(
            (job, module) -> {
              if (!module.module().isStock()) {
                reasons.add(new Reason("", job, meanings(module.module(), symbols), List.of()));
              }
            });
    List<Row> rows = new ArrayList<>();
    for (FunctionGain gain : shown) {
      String name = symbols.readable(gain.symbol());
      List<Change> changes =
          Stream.of(Quantity.TIME, Quantity.SIZE)
              .filter(q -> Double.isFinite(stock(gain, q)) || Double.isFinite(ours(gain, q)))
              .map(quantity -> change(gain, quantity, shown))
              .toList();
      if (!changes.isEmpty()) {
        rows.add(new Row(name, gain.job(), changes));
      }
      if (!gain.recipe().isStock() || !gain.why().isEmpty()) {
        List<String> why = gain.why().stream().map(symbols::readable).toList();
        reasons.add(new Reason(name, gain.job(), meanings(gain.recipe(), symbols), why));
      }
    }
    return new FunctionsView(rows, reasons, all.size() - shown.size());
  }

  /** Those that the result has figures for, and any other that the plan has a recipe for. */
  private static List<FunctionGain> gains(@Nullable Result result, ProgramPlan plan) {
    Map<List<String>, FunctionGain> gains = new LinkedHashMap<>();
    if (result != null) {
      result.functions().forEach(gain -> gains.put(List.of(gain.job(), gain.symbol()), gain));
    }
    double none = Double.NaN;
    for (String job : plan.modules().keySet()) {
      plan.of(job)
          .functions()
          .forEach(
              (symbol, recipe) ->
                  gains.putIfAbsent(
                      List.of(job, symbol),
                      new FunctionGain(job, symbol, recipe, none, none, none, none, List.of())));
    }
    return List.copyOf(gains.values());
  }

  private static Stream<String> symbols(FunctionGain gain) {
    return Stream.concat(Stream.of(gain.symbol(), gain.recipe().toString()), gain.why().stream());
  }

  private static List<Meaning> meanings(Recipe recipe, Symbols symbols) {
    return recipe.actions().stream()
        .map(action -> new Meaning(action, Meanings.of(action, symbols)))
        .toList();
  }

  private static Change change(FunctionGain gain, Quantity quantity, List<FunctionGain> all) {
    double largest =
        all.stream()
            .mapToDouble(
                other -> Math.max(known(stock(other, quantity)), known(ours(other, quantity))))
            .max()
            .orElseThrow();
    double stock = stock(gain, quantity);
    double ours = ours(gain, quantity);
    return new Change(
        quantity.word(),
        quantity.format(stock),
        quantity.format(ours),
        Words.ratio(ours / stock),
        String.format(Locale.ROOT, "%.1f%%", 100 * known(stock / largest)),
        String.format(Locale.ROOT, "%.1f%%", 100 * known(ours / largest)));
  }

  private static double stock(FunctionGain gain, Quantity quantity) {
    return quantity == Quantity.TIME ? gain.stockSeconds() : gain.stockBytes();
  }

  private static double ours(FunctionGain gain, Quantity quantity) {
    return quantity == Quantity.TIME ? gain.seconds() : gain.bytes();
  }

  private static double known(double figure) {
    return Double.isFinite(figure) ? figure : 0;
  }
}
