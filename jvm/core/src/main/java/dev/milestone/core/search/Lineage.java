package dev.milestone.core.search;

import dev.milestone.core.host.Outline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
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

  private final Map<String, List<String>> absorbed = new HashMap<>();
  private final Set<String> introspecting = new HashSet<>();
  private final Set<String> fragile = new HashSet<>();

  Lineage(Outline outline, Set<String> survivors) {
    List<Outline.Function> functions = outline.functions();
    findOwners(functions, survivors);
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

  private void findOwners(List<Outline.Function> functions, Set<String> survivors) {
    List<List<Integer>> inlinedCallees = new ArrayList<>();
    for (int index = 0; index < functions.size(); index++) {
      inlinedCallees.add(new ArrayList<>());
    }
    int[] owners = new int[functions.size()];
    Arrays.fill(owners, NOBODY);
    Deque<Integer> work = new ArrayDeque<>();
    for (int index = 0; index < functions.size(); index++) {
      if (survivors.contains(functions.get(index).name())) {
        owners[index] = index;
        work.add(index);
      } else {
        for (int referrer : functions.get(index).referrers()) {
          inlinedCallees.get(referrer).add(index);
        }
      }
    }
    // An owner only moves from nobody to one to many, so each function comes up at most twice.
    while (!work.isEmpty()) {
      int caller = work.remove();
      for (int callee : inlinedCallees.get(caller)) {
        if (owners[callee] != owners[caller] && owners[callee] != MANY) {
          owners[callee] = owners[callee] == NOBODY ? owners[caller] : MANY;
          work.add(callee);
        }
      }
    }
    for (int index = 0; index < functions.size(); index++) {
      String name = functions.get(index).name();
      if (owners[index] >= 0
          && owners[index] != index
          && !name.isEmpty()
          && !functions.get(index).has(Outline.FRAGILE)) {
        absorbed
            .computeIfAbsent(functions.get(owners[index]).name(), owner -> new ArrayList<>())
            .add(name);
      }
    }
  }
}
