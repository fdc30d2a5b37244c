package dev.milestone.plugin;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Host;
import dev.milestone.core.measure.CallSite;
import dev.milestone.core.options.Options;
import dev.milestone.core.outside.Role;
import dev.milestone.core.outside.SiteRows;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Sites;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.ModelInlining;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.OutsideModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One compile's dealings with {@code inliner=}. */
final class OutsideInlining {
  /** A plan, and what it measured. */
  record Measured(Plan plan, long bytes, long stockBytes) {}

  private final Decision decision;
  private final Path file;

  private OutsideInlining(Decision decision, Path file) {
    this.decision = decision;
    this.file = file;
  }

  /** For size the model decides first. The search sets out from its code, unless that is larger. */
  static SizeScorer before(Host host, Path file, Decision decision, SizeScorer scorer) {
    try (OutsideModel model = OutsideModel.load(Role.INLINER, file)) {
      ModelInlining.Result result =
          new ModelInlining(host, model, scorer).addTo(scorer.start().plan());
      return new OutsideInlining(decision, file).startOf(scorer, result);
    }
  }

  private SizeScorer startOf(SizeScorer scorer, ModelInlining.Result result) {
    SizeScorer rebased = scorer.keepingCallsOf(result.plan());
    if (rebased == null) {
      remark("its decisions were turned down, since they break a limit");
      return scorer;
    }
    SizeScorer taken = scorer.orSmaller(rebased);
    describe(result, rebased.start().bytes(), scorer.start().bytes(), taken == rebased);
    return taken;
  }

  /**
   * For any other goal it decides last, under the recipes chosen, and only a limit overrules it.
   */
  static Measured after(
      Host host, Path file, Decision decision, Plan chosen, Options options, Goal goal)
      throws Unmeasurable {
    try (OutsideModel model = OutsideModel.load(Role.INLINER, file)) {
      Limits limits = new Limits(host, options);
      ModelInlining.Result result = new ModelInlining(host, model, limits).addTo(chosen);
      return new OutsideInlining(decision, file).judge(limits, chosen, result, goal);
    }
  }

  private Measured judge(Limits limits, Plan chosen, ModelInlining.Result result, Goal goal) {
    long stock = limits.stock().bytes();
    Limits.Verdict before = limits.judge(chosen);
    Limits.Verdict after = result.plan().equals(chosen) ? before : limits.judge(result.plan());
    long bytes = after.object().bytes();
    Budget budget = goal.budget(Quantity.SIZE);
    boolean isTooLarge =
        bytes > before.object().bytes()
            && (goal.objective().isSize() || (budget != null && budget.isMissedBy(bytes, stock)));
    boolean isTaken = after.objection() == null && !isTooLarge;
    describe(result, bytes, before.object().bytes(), isTaken);
    Limits.Verdict taken = isTaken ? after : before;
    return new Measured(taken.plan(), taken.object().bytes(), stock);
  }

  private void describe(ModelInlining.Result result, long bytes, long before, boolean isTaken) {
    Map<String, List<String>> overruled = new LinkedHashMap<>();
    int inlined = 0;
    int changed = 0;
    for (CallSite call : result.decided()) {
      inlined += call.inlined() ? 1 : 0;
      if (call.inlined() != SiteRows.llvmInlines(call)) {
        changed++;
        overruled
            .computeIfAbsent(call.caller(), caller -> new ArrayList<>())
            .add(Sites.inlining(call.callee(), call.site(), call.inlined()));
      }
    }
    remark(
        ("calls: " + result.asked() + "; inlined: " + inlined)
            + ("; kept: " + (result.decided().size() - inlined) + "; against LLVM: " + changed)
            + ("; measured " + before + " to " + bytes + " bytes")
            + (isTaken ? "" : ", so its decisions were turned down"));
    result.notes().forEach(this::remark);
    if (isTaken) {
      overruled.forEach(
          (caller, actions) ->
              decision.remark(caller, caller + ": against LLVM: " + String.join(" ", actions)));
    }
  }

  private void remark(String text) {
    decision.remark("inliner " + file + ": " + text);
  }
}
