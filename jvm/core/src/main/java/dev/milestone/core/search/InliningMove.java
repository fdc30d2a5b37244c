package dev.milestone.core.search;

import dev.milestone.core.measure.CallSite;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Sites;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The reversal of the inliner's decision on one call, or on all calls of one callee. Only the
 * latter can remove a callee that has several callers, or bring it back.
 *
 * @param site the call within the one caller, or 0 for every call
 * @param promise a guess at the bytes that it may save, which only orders the moves
 */
record InliningMove(String callee, List<String> callers, int site, boolean inlines, double promise)
    implements Comparable<InliningMove> {
  /** A callee of fewer IR instructions is no larger than its call. */
  private static final int SMALL = 5;

  /** Copying more IR instructions than this has never paid. */
  private static final int LARGE = 60;

  /** The moves worth trying, the most promising first. */
  static List<InliningMove> of(CallGraph graph) {
    List<InliningMove> moves = new ArrayList<>();
    for (String callee : graph.callees()) {
      if (Sites.canName(callee)) {
        add(graph, callee, true, moves);
        add(graph, callee, false, moves);
      }
    }
    moves.sort(null);
    return moves;
  }

  private static void add(CallGraph graph, String callee, boolean inlines, List<InliningMove> to) {
    List<CallSite> sites = new ArrayList<>();
    Set<String> callers = new LinkedHashSet<>();
    for (CallSite site : graph.callsOf(callee)) {
      if (site.inlined() != inlines && !site.caller().equals(callee)) {
        sites.add(site);
        callers.add(site.caller());
      }
    }
    int size = sites.isEmpty() ? 0 : sites.get(0).calleeInstructions();
    if (sites.isEmpty() || (!inlines && size < SMALL)) {
      return;
    }
    boolean stays =
        graph.has(callee, FunctionMeasurement.ENTRY)
            && !graph.has(callee, FunctionMeasurement.SHARED);
    int copies = sites.size() - 1;
    if (inlines ? !stays && size * copies <= 3 * LARGE : !graph.holds(callee)) {
      double promise = inlines ? 600.0 / (20 + size * copies) : Math.sqrt(size) * (1 + copies);
      to.add(new InliningMove(callee, List.copyOf(callers), 0, inlines, promise));
    }
    if (graph.holds(callee) && (!inlines || (size <= LARGE && (stays || copies > 0)))) {
      for (CallSite site : sites) {
        double promise = inlines ? 40.0 / (5 + size) : size / 4.0;
        to.add(new InliningMove(callee, List.of(site.caller()), site.site(), inlines, promise));
      }
    }
  }

  /** The same for a move and its reversal, so that a search tries only one of them. */
  String key() {
    return site == 0 ? callee : callee + " " + callers.get(0) + " " + site;
  }

  /** Adds the move to its callers' recipes, in place of what they said of the same calls. */
  void addTo(Map<String, Recipe> recipes) {
    for (String caller : callers) {
      List<String> actions = new ArrayList<>();
      for (String action : recipes.getOrDefault(caller, Recipe.STOCK).actions()) {
        if (!Sites.decides(action, callee, site)) {
          actions.add(action);
        }
      }
      actions.add(Sites.inlining(callee, site, inlines));
      recipes.put(caller, new Recipe(actions));
    }
  }

  @Override
  public int compareTo(InliningMove other) {
    return Double.compare(other.promise, promise);
  }
}
