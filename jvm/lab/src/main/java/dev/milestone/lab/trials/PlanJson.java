package dev.milestone.lab.trials;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.HashMap;
import java.util.Map;

/**
 * A program's recipes as {@code {JOB: {"module": RECIPE, "functions": {SYMBOL: RECIPE}}}}, without
 * whatever is stock. Plans with equal recipes give equal text.
 */
public final class PlanJson {
  private PlanJson() {}

  public static JsonObject of(ProgramPlan program) {
    JsonObject jobs = new JsonObject();
    program
        .modules()
        .forEach(
            (job, plan) -> {
              JsonObject recipes = of(plan);
              if (!recipes.isEmpty()) {
                jobs.add(job, recipes);
              }
            });
    return jobs;
  }

  private static JsonObject of(Plan plan) {
    JsonObject recipes = new JsonObject();
    if (!plan.module().isStock()) {
      recipes.addProperty("module", plan.module().toString());
    }
    if (!plan.functions().isEmpty()) {
      JsonObject functions = new JsonObject();
      plan.functions().forEach((name, recipe) -> functions.addProperty(name, recipe.toString()));
      recipes.add("functions", functions);
    }
    return recipes;
  }

  public static ProgramPlan read(JsonElement json) {
    Map<String, Plan> modules = new HashMap<>();
    json.getAsJsonObject()
        .asMap()
        .forEach((job, recipes) -> modules.put(job, plan(recipes.getAsJsonObject())));
    return new ProgramPlan(modules);
  }

  private static Plan plan(JsonObject recipes) {
    Map<String, Recipe> functions = new HashMap<>();
    if (recipes.has("functions")) {
      recipes
          .getAsJsonObject("functions")
          .asMap()
          .forEach((name, recipe) -> functions.put(name, Recipe.parse(recipe.getAsString())));
    }
    JsonElement module = recipes.get("module");
    return new Plan(module == null ? Recipe.STOCK : Recipe.parse(module.getAsString()), functions);
  }
}
