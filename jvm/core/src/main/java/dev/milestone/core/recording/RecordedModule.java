package dev.milestone.core.recording;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.plan.GoalActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a plan: the recipes for one module, and the code that they were chosen for.
 *
 * @param budgets those that a predicted plan was chosen under
 * @param models digests of the user's own models that chose it, or empty
 * @param measured absent from an entry that was not written by the compile that measured it
 * @param functions every definition, so that one compiled as stock is told from a new one
 */
public record RecordedModule(
    Origin origin,
    Objective objective,
    List<Budget> budgets,
    String models,
    @Nullable Measured measured,
    Recipe module,
    SortedMap<String, Function> functions) {

  /** A function's lasting fingerprint, its recipe, and its branch counts or nothing. */
  public record Function(String code, Recipe recipe, String counts) {}

  /**
   * What the object measured.
   *
   * @param seal a digest of these sizes and of all that they depend on
   */
  public record Measured(long bytes, long stockBytes, String seal) {}

  /** The entry for a plan, given the fingerprint of each function in the module. */
  public static RecordedModule of(
      Origin origin,
      Objective objective,
      @Nullable Measured measured,
      Plan plan,
      Map<String, String> code) {
    SortedMap<String, Function> functions = new TreeMap<>();
    for (Map.Entry<String, String> each : code.entrySet()) {
      String name = each.getKey();
      functions.put(
          name,
          new Function(each.getValue(), plan.recipeOf(name), plan.counts().getOrDefault(name, "")));
    }
    // A function that a pass creates has a recipe, but no code before optimisation.
    for (Map.Entry<String, Recipe> each : plan.functions().entrySet()) {
      functions.putIfAbsent(
          each.getKey(),
          new Function("", each.getValue(), plan.counts().getOrDefault(each.getKey(), "")));
    }
    for (Map.Entry<String, String> each : plan.counts().entrySet()) {
      functions.putIfAbsent(each.getKey(), new Function("", Recipe.STOCK, each.getValue()));
    }
    return new RecordedModule(origin, objective, List.of(), "", measured, plan.module(), functions);
  }

  public RecordedModule withOrigin(Origin other) {
    return new RecordedModule(other, objective, budgets, models, measured, module, functions);
  }

  public RecordedModule withBudgets(List<Budget> others) {
    return new RecordedModule(origin, objective, others, models, measured, module, functions);
  }

  public RecordedModule withModels(String digests) {
    return new RecordedModule(origin, objective, budgets, digests, measured, module, functions);
  }

  /** Whether it carries out annotations, whose actions no reader before version 4 knows. */
  boolean isAnnotated() {
    boolean annotated = !GoalActions.without(module).equals(module);
    for (Function function : functions.values()) {
      annotated |= !GoalActions.without(function.recipe()).equals(function.recipe());
    }
    return annotated;
  }

  public Plan plan() {
    Map<String, Recipe> recipes = new HashMap<>();
    Map<String, String> counts = new HashMap<>();
    for (Map.Entry<String, Function> each : functions.entrySet()) {
      recipes.put(each.getKey(), each.getValue().recipe());
      if (!each.getValue().counts().isEmpty()) {
        counts.put(each.getKey(), each.getValue().counts());
      }
    }
    return new Plan(module, recipes, counts);
  }
}
