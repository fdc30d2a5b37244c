package dev.milestone.core.search;

import dev.milestone.core.measure.CallSite;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.FunctionMeasurement.Call;
import dev.milestone.core.measure.Measurement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The inliner's decisions under one plan, and the bytes of the functions that they left. */
final class CallGraph {
  /** By name. A function's bytes include its share of the code outlined from it. */
  private final Map<String, Double> bytes = new HashMap<>();

  private final Map<String, FunctionMeasurement> functions = new HashMap<>();
  private final Map<String, List<CallSite>> byCaller = new LinkedHashMap<>();
  private final Map<String, List<CallSite>> byCallee = new LinkedHashMap<>();

  CallGraph(Measurement object) {
    Map<String, Integer> calls = object.callCounts();
    for (FunctionMeasurement function : object.functions().values()) {
      double sum = function.bytes();
      for (Call call : function.calls()) {
        FunctionMeasurement callee = object.functions().get(call.callee());
        if (callee != null && callee.has(FunctionMeasurement.OUTLINED)) {
          sum += (double) callee.bytes() * call.count() / calls.getOrDefault(call.callee(), 1);
        }
      }
      if (!function.has(FunctionMeasurement.OUTLINED)) {
        bytes.put(function.name(), sum);
        functions.put(function.name(), function);
      }
    }
    for (CallSite site : object.callSites()) {
      listOf(byCaller, site.caller()).add(site);
    }
    indexCallees();
  }

  /** Takes over what another graph says of these functions. */
  void adopt(CallGraph other, Collection<String> names) {
    for (String name : names) {
      bytes.put(name, other.bytes(name));
      FunctionMeasurement function = other.functions.get(name);
      if (function == null) {
        functions.remove(name);
      } else {
        functions.put(name, function);
      }
      byCaller.put(name, other.byCaller.getOrDefault(name, List.of()));
    }
    indexCallees();
  }

  private void indexCallees() {
    byCallee.clear();
    for (List<CallSite> sites : byCaller.values()) {
      for (CallSite site : sites) {
        listOf(byCallee, site.callee()).add(site);
      }
    }
  }

  private static List<CallSite> listOf(Map<String, List<CallSite>> lists, String name) {
    List<CallSite> list = lists.get(name);
    if (list == null) {
      list = new ArrayList<>();
      lists.put(name, list);
    }
    return list;
  }

  /** 0 for a function that is gone. */
  double bytes(String function) {
    return bytes.getOrDefault(function, 0.0);
  }

  boolean holds(String function) {
    return functions.containsKey(function);
  }

  /** Whether the function is here, with any of these flags. */
  boolean has(String name, int flags) {
    FunctionMeasurement function = functions.get(name);
    return function != null && function.has(flags);
  }

  Set<String> callees() {
    return byCallee.keySet();
  }

  List<CallSite> callsOf(String callee) {
    return byCallee.getOrDefault(callee, List.of());
  }

  /** These functions, and all that hold a copy of their code. */
  Set<String> withInliners(Collection<String> names) {
    Set<String> found = new LinkedHashSet<>(names);
    Deque<String> work = new ArrayDeque<>(found);
    while (!work.isEmpty()) {
      for (CallSite site : callsOf(work.remove())) {
        if (site.inlined() && found.add(site.caller())) {
          work.add(site.caller());
        }
      }
    }
    return found;
  }
}
