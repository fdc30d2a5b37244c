package dev.milestone.lab.labels;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.milestone.core.plan.Action.Reach;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.lab.labels.LabelStore.Find;
import dev.milestone.lab.labels.LabelStore.StoredUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Turns what the search of effort=max found on single functions into recipes to try on all. */
final class Finds {
  /** An action that has this share of all the savings behind it goes into a recipe of consensus. */
  private static final double[] QUORUMS = {0.2, 0.3, 0.4, 0.55};

  private static final double NEARLY_ALL = 0.85;

  private final Map<Recipe, Double> savings = new HashMap<>();
  private final Map<String, Double> support = new TreeMap<>();
  private double total;

  /** The finds on these units, with every project counting alike. */
  Finds(LabelStore store, List<StoredUnit> units) {
    Map<String, Long> projectBytes =
        units.stream().collect(groupingBy(StoredUnit::project, summingLong(StoredUnit::bytes)));
    for (StoredUnit unit : units) {
      for (Find find : store.finds(unit)) {
        double saving =
            (double) Math.max(0, find.saving()) / projectBytes.getOrDefault(unit.project(), 1L);
        total += saving;
        savings.merge(find.recipe(), saving, Double::sum);
        find.recipe().actions().forEach(action -> support.merge(action, saving, Double::sum));
      }
    }
  }

  /** What a search's result holds that means the same in any function. */
  static List<Find> in(Score best, Baseline baseline) {
    List<Find> finds = new ArrayList<>();
    for (int function = 0; function < baseline.functionBytes().length; function++) {
      Recipe found = best.plan().recipeOf(baseline.name(function)).reaching(Reach.WHOLE);
      int bytes = best.functionBytes()[function];
      finds.add(
          new Find(
              found,
              bytes == Scoreboard.REJECTED ? 0 : baseline.functionBytes()[function] - bytes));
    }
    return finds;
  }

  /** The actions that nearly every saving used. */
  Recipe staples() {
    return consensus(NEARLY_ALL);
  }

  /** The recipes of consensus, then so many of those that saved most. */
  Set<Recipe> recipes(int count) {
    Set<Recipe> recipes = new LinkedHashSet<>();
    for (double quorum : QUORUMS) {
      recipes.add(consensus(quorum));
    }
    savings.entrySet().stream()
        .sorted(
            Map.Entry.<Recipe, Double>comparingByValue()
                .reversed()
                .thenComparing(entry -> entry.getKey().toString()))
        .limit(count)
        .forEach(entry -> recipes.add(entry.getKey()));
    recipes.remove(Recipe.STOCK);
    return recipes;
  }

  private Recipe consensus(double quorum) {
    List<String> actions = new ArrayList<>();
    support.entrySet().stream()
        .filter(entry -> entry.getValue() > quorum * total)
        .sorted(comparingDouble(entry -> -entry.getValue()))
        .map(Map.Entry::getKey)
        .filter(action -> RecipeBreeder.fitsIn(actions, action))
        .forEachOrdered(actions::add);
    return RecipeBreeder.inOrder(actions);
  }
}
