package dev.milestone.plugin;

import dev.milestone.core.forecast.Choice;
import dev.milestone.core.forecast.GoalSearch;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.host.Base;
import dev.milestone.core.host.Decision;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Match;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.Outcome;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.llvm.host.Fingerprints;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the plan for one module: a recorded one, stock, or the best that a search finds. */
final class PlanChooser implements Outcome.Source {
  private final Host host;
  private final HostFacts facts;
  private final Decision decision;
  private final Options options;
  private final PlanReport report;
  private final @Nullable Recordings recordings;

  PlanChooser(Host host, Fingerprints code, Decision decision) {
    this.host = host;
    this.decision = decision;
    facts = host.facts();
    options = Options.parse(facts.options());
    report = new PlanReport(facts, decision, options, host.base());
    recordings =
        options.plan() == null && options.record() == null
            ? null
            : new Recordings(host, code, options);
  }

  /** For the functions that annotations leave open. */
  private PlanChooser(PlanChooser whole, Host rest) {
    host = rest;
    facts = whole.facts;
    decision = whole.decision;
    options = whole.options;
    report = new PlanReport(facts, decision, options, rest.base());
    recordings = whole.recordings;
  }

  Plan choose() {
    facts.annotations().check();
    try (PendingRuntime unused = new PendingRuntime(facts, options)) {
      return replayOrSearch();
    }
  }

  private Plan replayOrSearch() {
    Match match = null;
    if (recordings != null && facts.reasonForStock().isEmpty()) {
      RecordedModule sealed = recordings.sealed();
      if (isTuned()) {
        report.warnIfAnnotationsAreIdle();
      }
      if (sealed != null && recordings.suits(sealed)) {
        report.describeReplay(sealed, isTuned());
        recordings.save(sealed);
        return sealed.plan();
      }
      match = recordings.closest();
      if (match == null && isTuned()) {
        if (recordings.namesSource()) {
          report.warnOfReplay("has this file only under other flags", "it is stock", true);
        }
        return stock("the tuned plan has no entry for it");
      }
      match = match != null && recordings.suits(match.entry()) ? match : null;
      // A user's inliner decides across functions, so an edit has it decide on the whole file.
      match =
          match != null && options.inliner() != null && !match.changed().isEmpty() ? null : match;
    }
    Optional<String> reason = StockRule.reason(host);
    if (reason.isPresent()) {
      return stock(reason.get());
    }
    Options aim = match == null ? options : withGoalOf(match.entry());
    try {
      if (facts.annotations().isEmpty() || isTuned()) {
        return choose(aim, match);
      }
      Host rest = new OwnGoals(host, aim, decision).settle();
      return rest.base().under(new PlanChooser(this, rest).choose(aim, match));
    } catch (Unmeasurable unmeasurable) {
      // The entry stays, since the compile may be about to fail on a typo.
      decision.remark("compiled as stock: " + unmeasurable.getMessage());
      return Plan.STOCK;
    }
  }

  private Plan choose(Options aim, @Nullable Match match) throws Unmeasurable {
    Goal goal = aim.goal(host.sizeLevel());
    if (recordings != null && match != null && isReplayed(match, goal)) {
      return new CheckedReplay(host, options, report, recordings).of(match);
    }
    boolean isTuned = match != null && isTuned();
    return goal.isSizeAlone() || isTuned ? forSize(aim, match) : forecast(aim, goal, match);
  }

  /** An entry brings its goal along, so that {@code plan=} alone repeats a build. */
  private Options withGoalOf(RecordedModule entry) {
    boolean isImplied = host.sizeLevel() > 0 && entry.objective().isSize();
    return Options.parse(
        (facts.options() + ";" + Budget.options(entry.budgets()))
            + (isImplied ? "" : ";objective=" + entry.objective()));
  }

  /** No prediction replaces what a run chose, and none is needed where all the code matches. */
  private boolean isReplayed(Match match, Goal goal) {
    return isTuned()
        ? !match.entry().objective().isSize()
        : !goal.isSizeAlone() && match.changed().isEmpty();
  }

  private boolean isTuned() {
    return recordings != null && recordings.leavesOthersStock();
  }

  private Plan forSize(Options aim, @Nullable Match match) throws Unmeasurable {
    Outcome best = match == null ? search() : new Adaptation(host, aim, report).of(match);
    if (match == null) {
      report.warnIfNoEntry(host.sizeLevel());
    }
    return take(new Goal(Objective.SIZE, List.of()), best);
  }

  private Plan forecast(Options aim, Goal goal, @Nullable Match match) throws Unmeasurable {
    try (Forecasting forecasting = new Forecasting(host, aim)) {
      Optional<String> obstacle = forecasting.obstacle();
      if (obstacle.isPresent()) {
        if (options.inliner() == null) {
          return unjudged(goal, obstacle.get());
        }
        decision.remark("no function gets a recipe, since " + obstacle.get());
        return withInliner(options.inliner(), goal, Plan.STOCK);
      }
      GoalSearch search = forecasting.search(match == null ? Map.of() : match.kept());
      if (match != null) {
        report.warnOfPlan("no longer matches " + PlanReport.some(match.changed()), "that code was");
      } else {
        report.warnIfNoEntry(host.sizeLevel());
      }
      Choice choice = search.choose(goal);
      Outcome smallest = choice.givesWayTo(this, goal);
      if (smallest != null) {
        return forSizeAlone(
            goal, smallest, "no plan with a predicted time keeps " + goal.budget(Quantity.SIZE));
      }
      forecasting.report(goal, search, choice, decision);
      if (options.inliner() != null) {
        return withInliner(options.inliner(), goal, choice.plan());
      }
      report.checkSizeBudget(choice.bytes(), choice.stockBytes());
      return save(goal, choice.plan(), choice.bytes(), choice.stockBytes());
    }
  }

  private Plan withInliner(Path model, Goal goal, Plan chosen) throws Unmeasurable {
    OutsideInlining.Measured result =
        OutsideInlining.after(host, model, decision, chosen, options, goal);
    report.checkSizeBudget(result.bytes(), result.stockBytes());
    return save(goal, result.plan(), result.bytes(), result.stockBytes());
  }

  /** Stock, unless that misses a budget of size and no other: bytes can be measured anywhere. */
  private Plan unjudged(Goal goal, String obstacle) throws Unmeasurable {
    Budget size = goal.budget(Quantity.SIZE);
    if (size != null) {
      long stockBytes = new Limits(host, options).stock().bytes();
      if (goal.budgets().size() == 1
          && size.isMissedBy(stockBytes, host.base().stockBytes(stockBytes))) {
        return forSizeAlone(goal, search(), obstacle);
      }
      report.checkSizeBudget(stockBytes, stockBytes);
    }
    decision.warn(facts.source() + ": " + PlanReport.asStock(facts) + ", since " + obstacle);
    Base base = host.base();
    return base.plan().equals(Plan.STOCK)
        ? stock(obstacle)
        : save(goal, Plan.STOCK, base.bytes(), base.bytes());
  }

  private Plan forSizeAlone(Goal goal, Outcome smallest, String cause) {
    decision.warn(facts.source() + ": optimised for size alone, since " + cause);
    return take(goal, smallest);
  }

  private Plan take(Goal goal, Outcome best) {
    report.describe(best.scorer(), best.score());
    return save(goal, best.score().plan(), best.score().bytes(), best.scorer().stock().bytes());
  }

  private Plan save(Goal goal, Plan plan, long bytes, long stockBytes) {
    if (recordings != null) {
      recordings.save(goal, host.base(), plan, bytes, stockBytes);
    }
    return plan;
  }

  @Override
  public Outcome search() throws Unmeasurable {
    try (PendingPolicy policy = new PendingPolicy(options)) {
      SizeScorer scorer = new SizeScorer(host, options);
      if (options.inliner() != null) {
        scorer = OutsideInlining.before(host, options.inliner(), decision, scorer);
      }
      return new Outcome(scorer, policy.search(scorer));
    }
  }

  private Plan stock(String reason) {
    if (reason.equals(StockRule.ALL_OPTNONE)
        && (!facts.isClang() || facts.clangArguments().contains("ir"))) {
      decision.warn(
          facts.source()
              + ": every function is optnone, so nothing can be optimised; emit the IR with"
              + " `clang-19 -Oz -Xclang -disable-llvm-passes -emit-llvm`");
    }
    decision.remark("compiled as stock: " + reason);
    if (recordings != null) {
      recordings.forget();
    }
    return Plan.STOCK;
  }
}
