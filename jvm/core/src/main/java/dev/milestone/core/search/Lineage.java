package dev.milestone.core.search;

import dev.milestone.core.host.Outline;
import dev.milestone.core.plan.Action.Reach;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Traces the functions that survive optimisation back to those that they were made from. */
final class Lineage {
  private static final int NOBODY = -1;
  private static final int MANY = -2;

  private final List<Outline.Function> functions;
  private final Set<String> survivors;
  private final Map<String, List<String>> absorbed = new HashMap<>();
  private final Set<String> introspecting = new HashSet<>();
  private final Set<String> fragile = new HashSet<>();

  Lineage(Outline outline, Set<String> survivors) {
    functions = outline.functions();
    this.survivors = survivors;
    findAbsorbed();
    Deque<Outline.Function> work = new ArrayDeque<>();
    for (Outline.Function function : functions) {
      if (function.has(Outline.OPTNONE | Outline.FRAGILE)) {
        fragile.add(function.name());
      }
      if (function.has(Outline.INTROSPECTS) && introspecting.add(function.name())) {
        work.add(function);
      }
    }
    while (!work.isEmpty()) {
      for (int referrer : work.remove().referrers()) {
        if (introspecting.add(functions.get(referrer).name())) {
          work.add(functions.get(referrer));
        }
      }
    }
  }

  /** The functions that were inlined into this survivor alone. They share its recipe. */
  List<String> absorbedBy(String survivor) {
    return absorbed.getOrDefault(survivor, List.of());
  }

  /** Whether it holds, or could inline, code whose result depends on the IR passes. */
  boolean introspects(String function) {
    return introspecting.contains(function);
  }

  boolean isFragile(String function) {
    return fragile.contains(function);
  }

  /**
   * The survivors' recipes, and each also for what was inlined only into survivors with that one.
   */
  Map<String, Recipe> shared(Map<String, Recipe> recipes) {
    List<Recipe> distinct = new ArrayList<>();
    int[] labels = new int[functions.size()];
    for (int index = 0; index < labels.length; index++) {
      Recipe recipe = recipes.getOrDefault(functions.get(index).name(), Recipe.STOCK);
      if (!distinct.contains(recipe)) {
        distinct.add(recipe);
      }
      labels[index] = distinct.indexOf(recipe);
    }
    inherit(labels);
    Map<String, Recipe> all = new HashMap<>(recipes);
    for (int index = 0; index < labels.length; index++) {
      if (isHeir(index, labels)) {
        all.put(functions.get(index).name(), distinct.get(labels[index]).reaching(Reach.WHOLE));
      }
    }
    return all;
  }

  private void findAbsorbed() {
    int[] owners = new int[functions.size()];
    for (int index = 0; index < owners.length; index++) {
      owners[index] = index;
    }
    inherit(owners);
    for (int index = 0; index < owners.length; index++) {
      if (isHeir(index, owners)) {
        String owner = functions.get(owners[index]).name();
        absorbed.putIfAbsent(owner, new ArrayList<>());
        absorbed.getOrDefault(owner, List.of()).add(functions.get(index).name());
      }
    }
  }

  private boolean isHeir(int index, int[] labels) {
    Outline.Function function = functions.get(index);
    return labels[index] >= 0
        && !survivors.contains(function.name())
        && !function.name().isEmpty()
        && !function.has(Outline.FRAGILE);
  }

  /** Gives each function that did not survive the label of the survivors that inlined it. */
  private void inherit(int[] labels) {
    List<List<Integer>> inlinedCallees = new ArrayList<>();
    for (int index = 0; index < functions.size(); index++) {
      inlinedCallees.add(new ArrayList<>());
    }
    Deque<Integer> work = new ArrayDeque<>();
    for (int index = 0; index < functions.size(); index++) {
      if (survivors.contains(functions.get(index).name())) {
        work.add(index);
      } else {
        labels[index] = NOBODY;
        for (int referrer : functions.get(index).referrers()) {
          inlinedCallees.get(referrer).add(index);
        }
      }
    }
    // A label only moves from nobody to one to many, so each function comes up at most twice.
    while (!work.isEmpty()) {
      int caller = work.remove();
      for (int callee : inlinedCallees.get(caller)) {
        if (labels[callee] != labels[caller] && labels[callee] != MANY) {
          labels[callee] = labels[callee] == NOBODY ? labels[caller] : MANY;
          work.add(callee);
        }
      }
    }
  }
}
