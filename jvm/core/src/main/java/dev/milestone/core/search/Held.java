package dev.milestone.core.search;

import dev.milestone.core.host.Host;
import dev.milestone.core.host.Outline;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.GoalActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Sites;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The functions whose code must stay as one object has it: those annotated as stock, and those
 * whose own goal is settled. This keeps plans away from them; a comparison then measures that.
 */
final class Held {
  /** In order of name. */
  final Set<String> names;

  /** They, and what they may have inlined. */
  private final Set<String> spared = new HashSet<>();

  private final Measurement object;

  Held(Host host, Measurement object) {
    this.object = object;
    names = new TreeSet<>(host.base().held());
    names.addAll(host.facts().annotations().stock());
    spared.addAll(names);
    if (!names.isEmpty()) {
      spareInlined(host.outline());
    }
  }

  private void spareInlined(Outline outline) {
    Map<String, List<String>> callees = new HashMap<>();
    for (Outline.Function function : outline.functions()) {
      for (int referrer : function.referrers()) {
        String caller = outline.functions().get(referrer).name();
        callees.putIfAbsent(caller, new ArrayList<>());
        callees.getOrDefault(caller, List.of()).add(function.name());
      }
    }
    for (String name : names) {
      FunctionMeasurement code = object.functions().get(name);
      if (code == null) {
        continue;
      }
      Set<String> seen = new HashSet<>();
      Deque<String> work = new ArrayDeque<>(List.of(name));
      while (!work.isEmpty()) {
        for (String callee : callees.getOrDefault(work.remove(), List.of())) {
          if (!code.calls(callee) && seen.add(callee)) {
            work.add(callee);
          }
        }
      }
      spared.addAll(seen);
    }
  }

  boolean spares(String function) {
    return spared.contains(function);
  }

  /** The recipe without its decisions on calls of these functions. */
  Recipe allowed(Recipe recipe) {
    if (names.isEmpty()) {
      return recipe;
    }
    List<String> actions = new ArrayList<>();
    for (String name : recipe.actions()) {
      Action action = Catalogue.action(name);
      if (action.reach() != Action.Reach.CALL || !names.contains(action.steps().get(0).text())) {
        actions.add(name);
      }
    }
    return new Recipe(actions);
  }

  /** The plan, with what shields these functions from the recipes of the module and the others. */
  Plan shielding(Plan plan) {
    if (names.isEmpty() || plan.equals(Plan.STOCK)) {
      return plan;
    }
    Map<String, Recipe> recipes = new HashMap<>();
    for (Map.Entry<String, Recipe> entry : plan.functions().entrySet()) {
      recipes.put(entry.getKey(), keepingCalls(entry.getKey(), entry.getValue()));
    }
    Map<String, Recipe> shields = new HashMap<>();
    for (String name : spared) {
      List<String> actions = new ArrayList<>();
      if (!plan.module().isStock() && !name.isEmpty()) {
        actions.add(GoalActions.KEEP_MARKS);
      }
      // What the outliner takes from a function depends on all the others.
      if (names.contains(name) && !isOutlinedFrom(name)) {
        actions.add(Catalogue.NO_OUTLINING);
      }
      shields.put(name, new Recipe(actions));
    }
    return new Plan(plan.module(), recipes, plan.counts()).plus(new Plan(Recipe.STOCK, shields));
  }

  /** A copy of a held function would take its caller's recipe, so a call of one stays a call. */
  private Recipe keepingCalls(String caller, Recipe recipe) {
    FunctionMeasurement code = object.functions().get(caller);
    Recipe allowed = allowed(recipe);
    List<String> actions = new ArrayList<>(allowed.actions());
    boolean inlines = !allowed.keeping(Set.of(Action.Kind.INLINING), false).isStock();
    for (String callee : names) {
      if (inlines && code != null && code.calls(callee) && Sites.canName(callee)) {
        actions.add(Sites.inlining(callee, 0, false));
      }
    }
    return new Recipe(actions);
  }

  private boolean isOutlinedFrom(String name) {
    FunctionMeasurement code = object.functions().get(name);
    return code != null && object.isOutlinedFrom(code);
  }
}
