package dev.milestone.lab.labels;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.lab.labels.LabelStore.Result;
import dev.milestone.lab.labels.LabelStore.StoredUnit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Each recipe's gain on each function of some units, as a share of the bytes. Every project counts
 * the same, so a sum over functions is a mean over projects.
 */
record GainTable(int functions, Map<Recipe, float[]> columns) {
  /** A rejected recipe counts as this much of a loss, so that breeding avoids building on it. */
  private static final float REJECTION = 0.25f;

  /** The units must hold a result for every recipe. */
  static GainTable of(LabelStore store, List<StoredUnit> units, Collection<Recipe> recipes) {
    Map<String, Long> projectBytes =
        units.stream().collect(groupingBy(StoredUnit::project, summingLong(StoredUnit::bytes)));
    int functions = units.stream().mapToInt(unit -> unit.functionBytes().length).sum();
    Map<Recipe, float[]> columns = new LinkedHashMap<>();
    recipes.forEach(recipe -> columns.put(recipe, new float[functions]));
    int first = 0;
    for (StoredUnit unit : units) {
      Map<UniformPlan, Result> results = store.results(unit);
      float weight =
          1f / Math.max(1, projectBytes.getOrDefault(unit.project(), 0L)) / projectBytes.size();
      int[] stock = unit.functionBytes();
      for (Map.Entry<Recipe, float[]> column : columns.entrySet()) {
        int[] bytes =
            Objects.requireNonNull(results.get(UniformPlan.ofFunctions(column.getKey())))
                .functionBytes();
        for (int index = 0; index < stock.length; index++) {
          column.getValue()[first + index] =
              weight
                  * (bytes[index] == Scoreboard.REJECTED
                      ? -REJECTION * stock[index]
                      : stock[index] - bytes[index]);
        }
      }
      first += stock.length;
    }
    return new GainTable(functions, columns);
  }

  float[] column(Recipe recipe) {
    return Objects.requireNonNull(columns.get(recipe));
  }
}
