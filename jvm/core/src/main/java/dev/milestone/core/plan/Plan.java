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
 * @param counts by function, how often its branches went each way in a run
 */
public record Plan(Recipe module, Map<String, Recipe> functions, Map<String, String> counts) {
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
    counts = Collections.unmodifiableMap(new TreeMap<>(counts));
  }

  public Plan(Recipe module, Map<String, Recipe> functions) {
    this(module, functions, Map.of());
  }

  public Plan withCounts(Map<String, String> others) {
    return new Plan(module, functions, others);
  }

  /**
   * Each recipe, followed by the other plan's for the same scope. The counts are the other's too.
   */
  public Plan plus(Plan other) {
    Map<String, Recipe> joined = new TreeMap<>(functions);
    for (Map.Entry<String, Recipe> entry : other.functions.entrySet()) {
      joined.put(entry.getKey(), recipeOf(entry.getKey()).plus(entry.getValue()));
    }
    Map<String, String> allCounts = new TreeMap<>(counts);
    allCounts.putAll(other.counts);
    return new Plan(module.plus(other.module), joined, allCounts);
  }

  public Recipe recipeOf(String function) {
    return functions.getOrDefault(function, Recipe.STOCK);
  }

  /**
   * Lowers the plan as native/Plan.cpp reads it: each action's steps once, the recipes, the counts.
   */
  public void write(WireWriter wire) {
    Map<Recipe, List<String>> users = new LinkedHashMap<>();
    for (Map.Entry<String, Recipe> entry : functions.entrySet()) {
      List<String> names = users.get(entry.getValue());
      if (names == null) {
        names = new ArrayList<>();
        users.put(entry.getValue(), names);
      }
      names.add(entry.getKey());
    }
    Map<String, Integer> indices = new LinkedHashMap<>();
    WireWriter recipes = new WireWriter();
    write(module, indices, recipes);
    recipes.number(users.size());
    for (Map.Entry<Recipe, List<String>> entry : users.entrySet()) {
      write(entry.getKey(), indices, recipes);
      recipes.texts(entry.getValue());
    }
    wire.number(indices.size());
    for (String action : indices.keySet()) {
      List<Step> steps = Catalogue.action(action).steps();
      wire.number(steps.size());
      for (Step step : steps) {
        step.write(wire);
      }
    }
    wire.raw(recipes.toBytes()).number(counts.size());
    for (Map.Entry<String, String> entry : counts.entrySet()) {
      wire.text(entry.getKey()).text(entry.getValue());
    }
  }

  private static void write(Recipe recipe, Map<String, Integer> indices, WireWriter wire) {
    wire.number(recipe.actions().size());
    for (String action : recipe.actions()) {
      Integer known = indices.putIfAbsent(action, indices.size());
      wire.number(known == null ? indices.size() - 1 : known);
    }
  }

  // Written out for the same reason as in Recipe.
  @Override
  public boolean equals(Object other) {
    return other instanceof Plan plan
        && module.equals(plan.module)
        && functions.equals(plan.functions)
        && counts.equals(plan.counts);
  }

  @Override
  public int hashCode() {
    return 31 * module.hashCode() + functions.hashCode();
  }
}
