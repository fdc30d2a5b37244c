package dev.milestone.core.search;

import dev.milestone.core.measure.CallSite;
import dev.milestone.core.measure.Comparison;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Sites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides inlining per call site. Each evaluation tries as many moves as change different
 * functions, and keeps each that made its own functions smaller within the limits.
 */
final class CallGraphSearch {
  private static final int REPAIRS = 2;

  /** Moves that stand or fall together, and the functions that they change. */
  private record Group(List<InliningMove> moves, Set<String> functions) {}

  private final SizeScorer scorer;
  private final Plan start;
  private final CallGraph graph;
  private final Set<String> tried = new HashSet<>();
  private final List<Group> kept = new ArrayList<>();

  private CallGraphSearch(SizeScorer scorer, Plan start, CallGraph graph) {
    this.scorer = scorer;
    this.start = start;
    this.graph = graph;
  }

  /** The better of the start and what about so many evaluations make of it. */
  static Score run(SizeScorer scorer, Score start, int evaluations) {
    Comparison first = evaluations < 3 ? null : scorer.inspect(start.plan());
    if (first == null) {
      return start;
    }
    CallGraphSearch search =
        new CallGraphSearch(scorer, start.plan(), new CallGraph(first.candidate()));
    int rounds = evaluations - 2;
    while (rounds > 0 && search.playRound()) {
      rounds--;
    }
    return start.orBetter(search.settle());
  }

  /**
   * The bytes that each move saves on the start, of those that so many evaluations can tell apart.
   */
  static Map<InliningMove, Double> survey(
      SizeScorer scorer, Plan start, Measurement object, int evaluations) {
    CallGraphSearch search = new CallGraphSearch(scorer, start, new CallGraph(object));
    Map<InliningMove, Double> savings = new LinkedHashMap<>();
    for (int round = 0; round < evaluations; round++) {
      List<Group> groups = search.independentMoves();
      Comparison trial = groups.isEmpty() ? null : scorer.inspect(search.planWith(groups));
      if (trial == null) {
        break;
      }
      CallGraph after = new CallGraph(trial.candidate());
      for (Group group : search.regrouped(groups, after)) {
        if (group.moves().size() == 1) {
          savings.put(group.moves().get(0), search.saving(group, after));
        }
      }
    }
    return savings;
  }

  /** Returns false if nothing is left to try. */
  private boolean playRound() {
    List<Group> groups = independentMoves();
    if (groups.isEmpty()) {
      return false;
    }
    scorer.tally().decisions += groups.size();
    Comparison trial = scorer.inspect(planWith(groups));
    if (trial == null) {
      return true;
    }
    CallGraph after = new CallGraph(trial.candidate());
    Set<String> culprits = trial.objection().isPresent() ? trial.culprits() : Set.of();
    Set<String> improved = new LinkedHashSet<>();
    for (Group group : regrouped(groups, after)) {
      if (saving(group, after) > 0 && Collections.disjoint(group.functions(), culprits)) {
        kept.add(group);
        improved.addAll(group.functions());
      }
    }
    graph.adopt(after, improved);
    return true;
  }

  private List<Group> independentMoves() {
    List<Group> groups = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (InliningMove move : InliningMove.of(graph)) {
      if (tried.contains(move.key()) || !Collections.disjoint(move.callers(), taken)) {
        continue;
      }
      Set<String> functions = graph.withInliners(move.callers());
      boolean open = areOpen(functions, move);
      if (move.site() == 0) {
        functions.add(move.callee());
      }
      if (!open) {
        tried.add(move.key());
      } else if (Collections.disjoint(functions, taken) && !taken.contains(move.callee())) {
        tried.add(move.key());
        taken.addAll(functions);
        groups.add(new Group(new ArrayList<>(List.of(move)), functions));
      }
    }
    return groups;
  }

  /** A move changes every function that holds a copy of its caller, so each must allow it. */
  private boolean areOpen(Set<String> functions, InliningMove move) {
    for (String caller : functions) {
      if (!scorer.isOpen(caller, Sites.inlining(move.callee(), move.site(), move.inlines()))) {
        return false;
      }
    }
    return true;
  }

  /** A move may reach further than was foreseen. Groups that turn out to meet become one. */
  private List<Group> regrouped(List<Group> groups, CallGraph after) {
    Map<String, Group> groupOf = new HashMap<>();
    for (Group group : groups) {
      for (String function : group.functions()) {
        groupOf.put(function, group);
      }
    }
    for (Group group : groups) {
      for (String function : after.withInliners(group.functions())) {
        join(
            groupOf,
            group.moves().isEmpty() ? function : group.moves().get(0).callers().get(0),
            function);
      }
    }
    Set<String> callees = new LinkedHashSet<>(graph.callees());
    callees.addAll(after.callees());
    for (String callee : callees) {
      if (graph.holds(callee) != after.holds(callee)) {
        for (CallSite site : (after.holds(callee) ? after : graph).callsOf(callee)) {
          join(groupOf, site.caller(), callee);
        }
      }
    }
    List<Group> joined = new ArrayList<>();
    for (Group group : groups) {
      if (!group.moves().isEmpty()) {
        joined.add(group);
      }
    }
    return joined;
  }

  /** Brings a function, with all its group, into the group of a member, if that has one. */
  private static void join(Map<String, Group> groupOf, String member, String function) {
    Group group = groupOf.get(member);
    Group other = groupOf.get(function);
    if (group == null || (other != null && other.functions().contains(member))) {
      return;
    }
    for (String moved : other == null ? Set.of(function) : other.functions()) {
      group.functions().add(moved);
      groupOf.put(moved, group);
    }
    if (other != null) {
      group.moves().addAll(other.moves());
      other.moves().clear();
      other.functions().clear();
    }
  }

  private double saving(Group group, CallGraph after) {
    double saving = 0;
    for (String function : group.functions()) {
      boolean discounted =
          graph.has(function, FunctionMeasurement.SHARED) && !after.holds(function);
      saving +=
          graph.bytes(function) * (discounted ? FunctionMeasurement.SHARED_WEIGHT : 1)
              - after.bytes(function);
    }
    return saving;
  }

  private Plan planWith(List<Group> further) {
    Map<String, Recipe> recipes = new HashMap<>(start.functions());
    for (List<Group> groups : List.of(kept, further)) {
      for (Group group : groups) {
        for (InliningMove move : group.moves()) {
          move.addTo(recipes);
        }
      }
    }
    return new Plan(start.module(), recipes);
  }

  /** Measures the kept moves together, and gives up those that then break a limit. */
  private Score settle() {
    Score score = scorer.score(planWith(List.of()));
    for (int left = REPAIRS; left > 0 && score.objection() != null; left--) {
      Set<String> culprits = new HashSet<>();
      for (Score.Culprit culprit : score.culprits()) {
        culprits.add(culprit.function());
      }
      for (int index = kept.size() - 1; index >= 0; index--) {
        if (!Collections.disjoint(kept.get(index).functions(), culprits)) {
          kept.remove(index);
        }
      }
      score = scorer.score(planWith(List.of()));
    }
    return score;
  }
}
