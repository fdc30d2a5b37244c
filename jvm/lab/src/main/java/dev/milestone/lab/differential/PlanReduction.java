package dev.milestone.lab.differential;

import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Shrinks a failing plan to the functions and actions that the failure needs. */
final class PlanReduction {
  /** Whether a plan still fails in the same way. */
  interface Symptom {
    boolean showsUnder(Plan plan) throws IOException;
  }

  private interface Removal {
    Plan without(Plan plan, List<String> names);
  }

  private PlanReduction() {}

  static Plan reduce(Plan plan, Symptom symptom) throws IOException {
    Plan before;
    do {
      before = plan;
      plan = drop(plan, List.copyOf(plan.functions().keySet()), PlanReduction::spare, symptom);
      plan = drop(plan, List.copyOf(actionsOf(plan)), PlanReduction::omit, symptom);
    } while (!plan.equals(before));
    return plan;
  }

  static SortedSet<String> actionsOf(Plan plan) {
    SortedSet<String> actions = new TreeSet<>(plan.module().actions());
    plan.functions().values().forEach(recipe -> actions.addAll(recipe.actions()));
    return actions;
  }

  /** Drops all the names if it can, or else what it can of each half. */
  private static Plan drop(Plan plan, List<String> names, Removal removal, Symptom symptom)
      throws IOException {
    Plan smaller = removal.without(plan, names);
    if (smaller.equals(plan) || symptom.showsUnder(smaller)) {
      return smaller;
    }
    if (names.size() == 1) {
      return plan;
    }
    int half = names.size() / 2;
    Plan halfDone = drop(plan, names.subList(0, half), removal, symptom);
    return drop(halfDone, names.subList(half, names.size()), removal, symptom);
  }

  private static Plan spare(Plan plan, List<String> functions) {
    Map<String, Recipe> kept = new HashMap<>(plan.functions());
    functions.forEach(kept::remove);
    return new Plan(plan.module(), kept, plan.counts());
  }

  private static Plan omit(Plan plan, List<String> actions) {
    Map<String, Recipe> kept = new HashMap<>(plan.functions());
    kept.replaceAll((function, recipe) -> omit(recipe, actions));
    return new Plan(omit(plan.module(), actions), kept, plan.counts());
  }

  private static Recipe omit(Recipe recipe, List<String> actions) {
    List<String> kept = new ArrayList<>(recipe.actions());
    kept.removeAll(actions);
    return new Recipe(kept);
  }
}
