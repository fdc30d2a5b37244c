package dev.milestone.core.search;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Views;
import dev.milestone.core.measure.CallSite;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.options.Options;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.core.plan.Plan;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * A call, and the measured bytes that overruling LLVM there saves. NaN is for not measured.
 *
 * @param alone if only this decision is reversed
 * @param together this call's share if all such decisions on its callee are, which can remove the
 *     callee or bring it back
 */
public record SiteLabel(CallSite call, double alone, double together) {
  /**
   * Labels the calls that a model would be asked about in its first round, the most promising
   * first. One evaluation measures many reversals, in functions apart.
   */
  public static List<SiteLabel> of(Host host, int evaluations) throws Unmeasurable {
    SizeScorer scorer = new SizeScorer(host, Options.parse(""));
    Plan start = host.sizeLevel() > 0 ? scorer.start().plan() : Plan.STOCK;
    if (!(host.attempt(host.lowerDescribingCallSites(start), Views.NONE)
        instanceof Attempt.Measured measured)) {
      throw new Unmeasurable("stock gives no object to measure");
    }
    Measurement object = measured.measurement();
    CallGraph graph = new CallGraph(object);
    IdentityHashMap<CallSite, Double> alone = new IdentityHashMap<>();
    IdentityHashMap<CallSite, Double> together = new IdentityHashMap<>();
    CallGraphSearch.survey(scorer, start, object, evaluations)
        .forEach(
            (move, saving) -> {
              List<CallSite> calls =
                  graph.callsOf(move.callee()).stream()
                      .filter(call -> reverses(move, call))
                      .toList();
              calls.forEach(
                  call -> (move.site() == 0 ? together : alone).put(call, saving / calls.size()));
            });
    return object.callSites().stream()
        .filter(SiteRows::describes)
        .map(
            call ->
                new SiteLabel(
                    call,
                    alone.getOrDefault(call, Double.NaN),
                    together.getOrDefault(call, Double.NaN)))
        .toList();
  }

  private static boolean reverses(InliningMove move, CallSite call) {
    return move.inlines() != call.inlined()
        && move.callers().contains(call.caller())
        && (move.site() == 0 || move.site() == call.site());
  }
}
