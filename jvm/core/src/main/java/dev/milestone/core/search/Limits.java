package dev.milestone.core.search;

import dev.milestone.core.features.Insight;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Views;
import dev.milestone.core.measure.Comparison;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Holds plans that are chosen by something other than size to the fences and limits of a module.
 */
public final class Limits {
  private static final int REPAIRS = 3;

  /**
   * A plan that keeps the limits. Unless it is stock, it was the host's last attempt.
   *
   * @param insight the views of the object that were asked for
   * @param objection why it is less than what was asked for, if so
   */
  public record Verdict(
      Plan plan, Measurement object, Insight insight, @Nullable String objection) {}

  /**
   * One attempt, judged function by function.
   *
   * @param growth the bytes added to each of stock's functions that keeps the limits
   * @param isSound whether the object as a whole keeps them
   */
  public record Probe(
      Measurement object, Insight insight, Map<String, Integer> growth, boolean isSound) {}

  private final Host host;
  private final Stock stock;
  private final Start start;
  private final boolean isLenient;

  /** Measures stock. */
  public Limits(Host host, Options options) throws Unmeasurable {
    this(host, options, Views.NONE);
  }

  /** Measures stock, with these views beside its graph. */
  public Limits(Host host, Options options, Views views) throws Unmeasurable {
    this(host, options, views, false);
  }

  /** The same, with the tighter limits of a {@link SizeScorer} if the goal is size alone. */
  public Limits(Host host, Options options, Views views, boolean forSize) throws Unmeasurable {
    this.host = host;
    StackAllowance hosted = forSize ? StackAllowance.HOSTED : StackAllowance.HOSTED_FAST;
    stock = Stock.measure(host, options, hosted, views);
    start = new Start(host, Plan.STOCK, stock.attempt(), false, stock.held());
    isLenient = !forSize || host.sizeLevel() < 2;
  }

  /** Any plan, without the actions that its functions and its module may not take. */
  public Plan fenced(Plan plan) {
    return start.fences.forPlan(plan);
  }

  public Measurement stock() {
    return start.object;
  }

  /** The views of stock's code. */
  public Insight insight() {
    return stock.attempt().insight();
  }

  /** Measures a plan that {@link #plan} made. Null if it gives no object. */
  public @Nullable Probe probe(Plan plan, Views views) {
    if (!(host.attempt(host.lower(plan), views) instanceof Attempt.Measured measured)) {
      return null;
    }
    Measurement object = measured.measurement();
    Comparison comparison = compare(object);
    boolean isSound = comparison.objection().isEmpty();
    Set<String> culprits = isSound ? Set.of() : comparison.culprits();
    Map<String, Integer> growth = new HashMap<>();
    for (FunctionMeasurement old : stock().functions().values()) {
      if (isSound || (comparison.keepsLimits(old) && !culprits.contains(old.name()))) {
        growth.put(old.name(), -comparison.saving(old));
      }
    }
    return new Probe(object, measured.insight(), growth, isSound);
  }

  /** The graph of stock's code. */
  public Baseline baseline() {
    return start.baseline;
  }

  /** The functions that this object has inlined into each of its own alone. */
  public Map<String, List<String>> absorbed(Measurement object) {
    Lineage lineage = new Lineage(host.outline(), object.functions().keySet());
    Map<String, List<String>> absorbed = new HashMap<>();
    for (String function : object.functions().keySet()) {
      absorbed.put(function, lineage.absorbedBy(function));
    }
    return absorbed;
  }

  /**
   * The plan that gives these recipes to stock's functions, and to what they inlined, as far as
   * they may take them.
   */
  public Plan plan(Map<String, Recipe> recipes) {
    return start.fences.forPlan(new Plan(Recipe.STOCK, start.lineage.shared(recipes)));
  }

  /** A candidate's object beside stock's, under these limits. */
  public Comparison compare(Measurement object) {
    return (isLenient ? stock.lenientWith(object) : stock.reference()).compare(object);
  }

  /** Measures the plan. Functions that break a limit lose their recipes and counts, or all do. */
  public Verdict judge(Plan wanted) {
    return judge(wanted, Views.NONE);
  }

  /** The same with views of the result. For stock, they are those that it was measured with. */
  public Verdict judge(Plan wanted, Views views) {
    Plan plan = start.fences.forPlan(wanted);
    String first = null;
    for (int repairs = 0; repairs <= REPAIRS && !plan.equals(Plan.STOCK); repairs++) {
      Attempt attempt = host.attempt(host.lower(plan), views);
      if (attempt instanceof Attempt.Refused refused) {
        return new Verdict(Plan.STOCK, stock(), insight(), refused.reason());
      }
      Attempt.Measured measured = (Attempt.Measured) attempt;
      Measurement object = measured.measurement();
      Comparison comparison = compare(object);
      String objection = comparison.objection().orElse(null);
      if (objection == null) {
        return new Verdict(plan, object, measured.insight(), first);
      }
      first = first == null ? objection : first;
      Plan repaired = without(plan, comparison.culprits());
      plan = repaired.equals(plan) ? Plan.STOCK : repaired;
    }
    return new Verdict(Plan.STOCK, stock(), insight(), first);
  }

  private Plan without(Plan plan, Set<String> culprits) {
    Map<String, Recipe> functions = new HashMap<>(plan.functions());
    Map<String, String> counts = new HashMap<>(plan.counts());
    for (String culprit : culprits) {
      functions.remove(culprit);
      counts.remove(culprit);
      for (String inlined : start.lineage.absorbedBy(culprit)) {
        functions.remove(inlined);
        counts.remove(inlined);
      }
    }
    return new Plan(plan.module(), functions, counts);
  }
}
