package dev.milestone.core.plan;

import dev.milestone.core.wire.WireWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All the recipes for one module.
 *
 * @param functions by the function's name in the IR; one that is absent is compiled as stock
 */
public record Plan(Recipe module, Map<String, Recipe> functions) {
  /** Gives stock's object. */
  public static final Plan STOCK = new Plan(Recipe.STOCK, Map.of());

  public Plan {
    Map<String, Recipe> changed = new TreeMap<>();
    for (Map.Entry<String, Recipe> entry : functions.entrySet()) {
      if (!entry.getValue().isStock()) {
        changed.put(entry.getKey(), entry.getValue());
      }
    }
    functions = Collections.unmodifiableMap(changed);
  }

  public Recipe recipeOf(String function) {
    return functions.getOrDefault(function, Recipe.STOCK);
  }

  /** Lowers the plan to its steps, as native/Plan.cpp reads them. */
  public void write(WireWriter wire) {
    write(module, wire);
    Map<Recipe, List<String>> users = new LinkedHashMap<>();
    for (Map.Entry<String, Recipe> entry : functions.entrySet()) {
      users.computeIfAbsent(entry.getValue(), recipe -> new ArrayList<>()).add(entry.getKey());
    }
    wire.number(users.size());
    for (Map.Entry<Recipe, List<String>> entry : users.entrySet()) {
      write(entry.getKey(), wire);
      wire.texts(entry.getValue());
    }
  }

  private static void write(Recipe recipe, WireWriter wire) {
    List<Step> steps = new ArrayList<>();
    for (String action : recipe.actions()) {
      steps.addAll(Catalogue.action(action).steps());
    }
    wire.number(steps.size());
    for (Step step : steps) {
      step.write(wire);
    }
  }

  // Written out for the same reason as in Recipe.
  @Override
  public boolean equals(Object other) {
    return other instanceof Plan plan
        && module.equals(plan.module)
        && functions.equals(plan.functions);
  }

  @Override
  public int hashCode() {
    return 31 * module.hashCode() + functions.hashCode();
  }
}
