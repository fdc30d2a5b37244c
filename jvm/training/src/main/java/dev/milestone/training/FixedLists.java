package dev.milestone.training;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.lab.labels.LabelledUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The policy's unlearned twin: the recipes that do best on some units when all get the same. */
final class FixedLists {
  private final List<LabelledUnit> units;
  private final Map<String, Long> groupBytes = new HashMap<>();

  FixedLists(List<LabelledUnit> units) {
    this.units = units;
    units.forEach(unit -> groupBytes.merge(Balance.group(unit), unit.stockTotal(), Long::sum));
  }

  RecipeBook ordered(RecipeBook book) {
    List<Recipe> functions = book.functionRecipes();
    List<Recipe> modules = book.moduleRecipes();
    return new RecipeBook(
        functionOrder(functions.size()).stream().map(functions::get).toList(),
        moduleOrder(modules.size()).stream().map(modules::get).toList());
  }

  /** Every function recipe's index, each being the one that adds most to those before it. */
  List<Integer> functionOrder(int recipes) {
    List<int[]> best = units.stream().map(unit -> unit.stockBytes().clone()).toList();
    List<Integer> left = new ArrayList<>(IntStream.range(0, recipes).boxed().toList());
    List<Integer> order = new ArrayList<>();
    while (!left.isEmpty()) {
      double[] saved = new double[recipes];
      for (int index = 0; index < units.size(); index++) {
        addSavings(units.get(index), best.get(index), saved);
      }
      Integer next =
          left.stream().min(Comparator.comparingDouble(recipe -> -saved[recipe])).orElseThrow();
      left.remove(next);
      order.add(next);
      for (int index = 0; index < units.size(); index++) {
        int[] bytes = best.get(index);
        for (int function = 0; function < bytes.length; function++) {
          if (bytes[function] > 0) {
            bytes[function] = Math.min(bytes[function], units.get(index).bytes()[function][next]);
          }
        }
      }
    }
    return order;
  }

  /** Every module recipe's index, the one that saves most first. */
  List<Integer> moduleOrder(int recipes) {
    double[] saved = new double[recipes];
    for (LabelledUnit unit : units) {
      for (int recipe = 0; recipe < recipes; recipe++) {
        saved[recipe] += share(unit) * ModuleHead.savedBytes(unit, recipe);
      }
    }
    return IntStream.range(0, recipes)
        .boxed()
        .sorted(Comparator.comparingDouble(recipe -> 0 - saved[recipe]))
        .toList();
  }

  private void addSavings(LabelledUnit unit, int[] best, double[] saved) {
    double share = share(unit);
    for (int function = 0; function < best.length; function++) {
      for (int recipe = 0; best[function] > 0 && recipe < saved.length; recipe++) {
        saved[recipe] += share * Math.max(0, best[function] - unit.bytes()[function][recipe]);
      }
    }
  }

  /** One byte as a share of its project, since the score counts every project alike. */
  private double share(LabelledUnit unit) {
    return 1.0 / groupBytes.getOrDefault(Balance.group(unit), 1L);
  }
}
