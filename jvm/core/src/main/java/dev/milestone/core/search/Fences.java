package dev.milestone.core.search;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Outline;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Which actions each function, and the module, may take, whoever proposes them. */
final class Fences {
  private final Lineage lineage;
  private final Set<Kind> kinds = EnumSet.complementOf(EnumSet.of(Kind.MODULE));
  private final Set<String> closed = new HashSet<>();
  private final boolean introspects;
  final Held held;

  Fences(
      Host host,
      Lineage lineage,
      Measurement object,
      Cdfg graph,
      boolean sparesFastCode,
      Held held) {
    this.held = held;
    this.lineage = lineage;
    introspects = host.outline().count(Outline.INTROSPECTS) > 0;
    if (!host.facts().generatesCode()) {
      kinds.remove(Kind.CODEGEN);
    }
    for (Outline.Function function : host.outline().functions()) {
      if (sparesFastCode && !function.has(Outline.OPTSIZE | Outline.MINSIZE)) {
        closed.add(function.name());
      }
    }
    for (GraphFunction node : graph.functions()) {
      FunctionMeasurement function = object.functions().get(node.name());
      // Inline assembly may name the frame pointer, or need an operand folded to a constant.
      if (function == null
          || function.codeBytes() == 0
          || function.has(FunctionMeasurement.INLINE_ASM | FunctionMeasurement.PLACED)
          || node.nodes() > SizeScorer.FUNCTION_LIMIT) {
        closed.add(node.name());
        closed.addAll(lineage.absorbedBy(node.name()));
      }
    }
  }

  boolean takesRecipe(String function) {
    return !closed.contains(function) && !held.spares(function) && !lineage.isFragile(function);
  }

  Recipe forFunction(String function, Recipe recipe) {
    return takesRecipe(function)
        ? held.allowed(recipe).keeping(kinds, lineage.introspects(function))
        : Recipe.STOCK;
  }

  Plan forPlan(Plan plan) {
    Map<String, Recipe> functions = new HashMap<>();
    for (Map.Entry<String, Recipe> entry : plan.functions().entrySet()) {
      functions.put(entry.getKey(), forFunction(entry.getKey(), entry.getValue()));
    }
    Map<String, String> counts = new HashMap<>();
    for (Map.Entry<String, String> entry : plan.counts().entrySet()) {
      if (takesRecipe(entry.getKey())) {
        counts.put(entry.getKey(), entry.getValue());
      }
    }
    return held.shielding(new Plan(forModule(plan.module()), functions, counts));
  }

  Recipe forModule(Recipe recipe) {
    return recipe.keeping(EnumSet.of(Kind.MODULE), introspects);
  }
}
