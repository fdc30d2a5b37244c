package dev.milestone.lab.learn.labelling;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the functions between which a change of inlining may have moved time. */
final class Kin {
  private record Link(String caller, String callee) {}

  private final Map<String, Set<String>> groups = new HashMap<>();

  /**
   * Joins each caller to the callees that it calls more or less often than in stock.
   *
   * @param moves whether a function can be inlined, and so whether its time can move at all
   * @param isWarm whether it takes time in either build
   * @param copiesCalls whether more calls are only copies, as of a loop, and so move nothing
   */
  Kin(
      Measurement stock,
      Measurement candidate,
      Predicate<String> moves,
      Predicate<String> isWarm,
      boolean copiesCalls) {
    Map<Link, Integer> before = calls(stock);
    Map<Link, Integer> after = calls(candidate);
    Set<Link> links = new HashSet<>(before.keySet());
    links.addAll(after.keySet());
    links.removeIf(
        link -> {
          int old = before.getOrDefault(link, 0);
          int now = after.getOrDefault(link, 0);
          return old == now || (copiesCalls && old > 0 && now > old) || !moves.test(link.callee());
        });
    // A cold wrapper passes on the time of what it has inlined, so links may open one by one.
    boolean joined = true;
    while (joined) {
      joined = false;
      for (Link link : List.copyOf(links)) {
        if (of(link.callee()).stream().anyMatch(isWarm)) {
          Set<String> group = new HashSet<>(of(link.caller()));
          group.addAll(of(link.callee()));
          group.forEach(member -> groups.put(member, group));
          links.remove(link);
          joined = true;
        }
      }
    }
  }

  /** The function and those that must be timed with it. */
  Set<String> of(String function) {
    return groups.getOrDefault(function, Set.of(function));
  }

  private static Map<Link, Integer> calls(Measurement object) {
    Map<Link, Integer> calls = new HashMap<>();
    for (FunctionMeasurement function : object.functions().values()) {
      for (FunctionMeasurement.Call call : function.calls()) {
        if (object.functions().containsKey(call.callee())) {
          calls.put(new Link(function.name(), call.callee()), call.count());
        }
      }
    }
    return calls;
  }
}
