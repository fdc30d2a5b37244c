package dev.milestone.core.search;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Action.Reach;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A measured plan that a search sets out from, and the plans that vary it function by function. */
final class Start {
  final Plan plan;
  final Measurement object;
  final Fences fences;
  final Baseline baseline;
  final Lineage lineage;

  /** The attempt must have a graph. */
  Start(Host host, Plan plan, Attempt.Measured attempt, boolean sparesFastCode, Held held) {
    this.plan = plan;
    object = attempt.measurement();
    Cdfg graph = requireNonNull(attempt.graph());
    lineage = new Lineage(host.outline(), object.functions().keySet());
    fences = new Fences(host, lineage, object, graph, sparesFastCode, held);
    int count = graph.functions().size();
    baseline = new Baseline(graph, new float[count][StockFacts.WIDTH], new int[count]);
    for (int index = 0; index < count; index++) {
      String name = baseline.name(index);
      FunctionMeasurement function = object.functions().get(name);
      if (function != null && fences.takesRecipe(name)) {
        baseline.functionBytes()[index] = function.bytes();
        baseline.facts()[index] =
            StockFacts.of(function, object, host.facts().triple(), lineage.absorbedBy(name).size());
      }
    }
  }

  /**
   * The functions' recipes, with these for the baseline's. What was inlined into one function alone
   * shares its recipe, and keeps its own decisions on call sites.
   */
  Map<String, Recipe> varied(List<Recipe> recipes) {
    Map<String, Recipe> functions = new HashMap<>(plan.functions());
    for (int index = 0; index < recipes.size(); index++) {
      String name = baseline.name(index);
      if (baseline.functionBytes()[index] == 0 || recipes.get(index).equals(plan.recipeOf(name))) {
        continue;
      }
      Recipe recipe = fences.forFunction(name, recipes.get(index));
      functions.put(name, recipe);
      Recipe shared = recipe.reaching(Reach.WHOLE);
      for (String inlined : lineage.absorbedBy(name)) {
        functions.put(inlined, shared.plus(plan.recipeOf(inlined).reaching(Reach.CALL)));
      }
    }
    return functions;
  }
}
