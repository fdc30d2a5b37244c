package dev.milestone.llvm.features;

import dev.milestone.core.graph.FunctionTrait;
import dev.milestone.core.graph.GraphFunction;
import java.util.ArrayList;
import java.util.List;

/** The direct calls among a module's definitions, and how often each is expected to be called. */
final class CallFlow {
  /** What a cycle of calls is taken to multiply its entries by. */
  private static final double RECURSION = 10;

  private static final double COLD = 1e-3;

  private final List<Analysis> analyses;
  private final List<List<Integer>> callers = new ArrayList<>();

  /** Callers before their callees, but for the calls that close a cycle. */
  private final int[] order;

  private final int[] place;
  private final boolean[] recursive;
  private final double[] entries;
  private final int[] depths;
  private final int[] heights;
  private final double[] calleesWork;

  CallFlow(List<GraphFunction> functions, List<Analysis> analyses) {
    this.analyses = analyses;
    int count = functions.size();
    order = new int[count];
    place = new int[count];
    recursive = new boolean[count];
    entries = new double[count];
    depths = new int[count];
    heights = new int[count];
    calleesWork = new double[count];
    for (int function = 0; function < count; function++) {
      callers.add(new ArrayList<>());
    }
    for (int function = 0; function < count; function++) {
      for (Analysis.Calls calls : analyses.get(function).calls()) {
        callers.get(calls.callee()).add(function);
      }
    }
    sort(functions);
    findCycles();
    flowDown(functions);
    flowUp();
  }

  double entries(int function) {
    return entries[function];
  }

  /** The function at this place when callees come before their callers, cycles apart. */
  int calleesFirst(int rank) {
    return order[order.length - 1 - rank];
  }

  int height(int function) {
    return heights[function];
  }

  boolean isRecursive(int function) {
    return recursive[function];
  }

  void addCallees(int function, Row row) {
    Analysis own = analyses.get(function);
    row.add("callees", own.calls().size());
    row.add("call_height", heights[function]);
    row.addFlag("is_recursive", recursive[function]);
    row.addPercent("in_callees", calleesWork[function], calleesWork[function] + own.work());
  }

  void addCallers(int function, Row row) {
    row.add("callers", callers.get(function).size());
    row.add("call_depth", depths[function]);
    row.add("entries", entries[function]);
  }

  private static boolean isRoot(GraphFunction function) {
    return !function.has(FunctionTrait.LOCAL) || function.has(FunctionTrait.ADDRESS_TAKEN);
  }

  /** Reverse postorder. Roots go first, so that a cycle is entered where its calls enter it. */
  private void sort(List<GraphFunction> functions) {
    int count = order.length;
    boolean[] seen = new boolean[count];
    int[] nextCall = new int[count];
    int[] stack = new int[count];
    int free = count;
    for (int turn = 0; turn < 2 * count; turn++) {
      int root = turn % count;
      if (seen[root] || (turn < count && !isRoot(functions.get(root)))) {
        continue;
      }
      seen[root] = true;
      stack[0] = root;
      for (int top = 0; top >= 0; ) {
        int function = stack[top];
        List<Analysis.Calls> calls = analyses.get(function).calls();
        if (nextCall[function] == calls.size()) {
          order[--free] = function;
          place[function] = free;
          top--;
          continue;
        }
        int callee = calls.get(nextCall[function]++).callee();
        if (!seen[callee]) {
          seen[callee] = true;
          stack[++top] = callee;
        }
      }
    }
  }

  /** Kosaraju's second pass: the callers that are still unclaimed lie on a cycle with the first. */
  private void findCycles() {
    int[] component = new int[order.length];
    int[] stack = new int[order.length];
    for (int first : order) {
      if (component[first] != 0) {
        continue;
      }
      component[first] = first + 1;
      stack[0] = first;
      for (int top = 0; top >= 0; ) {
        for (int caller : callers.get(stack[top--])) {
          if (component[caller] == 0) {
            component[caller] = first + 1;
            stack[++top] = caller;
          }
          recursive[caller] |= component[caller] == first + 1;
        }
      }
    }
  }

  private void flowDown(List<GraphFunction> functions) {
    // The entries that have passed through a cycle, and are not multiplied again.
    double[] repeated = new double[order.length];
    for (int function : order) {
      GraphFunction own = functions.get(function);
      double fresh = entries[function] + (isRoot(own) ? 1 : 0);
      double estimate = (recursive[function] ? RECURSION * fresh : fresh) + repeated[function];
      boolean cold =
          own.has(FunctionTrait.COLD)
              || (own.has(FunctionTrait.NORETURN) && !own.name().equals("main"));
      double profiled = analyses.get(function).profiledEntries();
      entries[function] = profiled >= 0 ? profiled : Row.bounded(estimate * (cold ? COLD : 1));
      for (Analysis.Calls calls : analyses.get(function).calls()) {
        int callee = calls.callee();
        if (place[callee] > place[function]) {
          boolean repeats = recursive[function] && recursive[callee];
          (repeats ? repeated : entries)[callee] += entries[function] * calls.count();
          depths[callee] = Math.max(depths[callee], depths[function] + 1);
        }
      }
    }
  }

  private void flowUp() {
    for (int index = order.length - 1; index >= 0; index--) {
      int function = order[index];
      for (Analysis.Calls calls : analyses.get(function).calls()) {
        int callee = calls.callee();
        if (place[callee] > index) {
          heights[function] = Math.max(heights[function], heights[callee] + 1);
          double whole = analyses.get(callee).work() + calleesWork[callee];
          calleesWork[function] = Row.bounded(calleesWork[function] + calls.count() * whole);
        }
      }
    }
  }
}
