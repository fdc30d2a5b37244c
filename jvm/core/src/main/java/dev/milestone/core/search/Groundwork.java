package dev.milestone.core.search;

import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Base;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.Outline;
import dev.milestone.core.measure.Comparison;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.measure.Reference;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.GoalActions;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Wish.Way;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds the {@link Base} of a module with annotations. Each annotated function gets the marks and
 * passes of its goal, as far as the object then keeps the limits against stock. Searches for some
 * of them may add to that, and the search for the rest goes on from the result.
 */
public final class Groundwork {
  /** After this many evaluations, all annotated functions give way together. */
  private static final int REPAIRS = 4;

  private final Host host;
  private final Stock stock;
  private final List<Wish> wishes = new ArrayList<>();
  private final List<String> unfit = new ArrayList<>();
  private final Set<String> held = new HashSet<>();
  private final boolean hasStackLimit;
  private boolean dropsAnnotations;
  private Plan plan = Plan.STOCK;
  private Measurement object;

  /**
   * Measures stock and the base.
   *
   * @param rest the goal of the functions that have none of their own
   * @param forecasts whether the models can judge this compile's time
   */
  public Groundwork(Host host, Options options, Goal rest, boolean forecasts) throws Unmeasurable {
    this.host = host;
    stock =
        Stock.measure(
            host, options, rest.isSizeAlone() ? StackAllowance.HOSTED : StackAllowance.HOSTED_FAST);
    object = stock.reference().object();
    readWishes(rest, forecasts);
    hasStackLimit = options.maxStack() != null;
    // A function that is free to be inlined or specialised may learn that an argument is constant.
    dropsAnnotations =
        host.outline().count(Outline.INTROSPECTS) == 0
            && !host.facts().annotations().objectives().isEmpty();
    int repairs = 0;
    while (!tryWishes(repairs >= REPAIRS)) {
      repairs++;
    }
    held.addAll(functions(Way.SPEED).keySet());
  }

  private void readWishes(Goal rest, boolean forecasts) {
    Map<String, Objective> objectives = host.facts().annotations().objectives();
    List<Outline.Function> functions = host.outline().functions();
    Lineage lineage = new Lineage(host.outline(), object.functions().keySet());
    for (Outline.Function function : functions) {
      Objective objective = objectives.get(function.name());
      if (objective == null) {
        continue;
      }
      boolean introspects = lineage.introspects(function.name());
      for (int caller : function.referrers()) {
        introspects |= functions.get(caller).has(Outline.INTROSPECTS);
      }
      if (lineage.isFragile(function.name())) {
        unfit.add(function.name());
      } else {
        wishes.add(new Wish(host, function, objective, rest, forecasts, introspects));
      }
    }
  }

  private boolean mayGrow() {
    return !functions(Way.SPEED).isEmpty() || !functions(Way.FORECAST).isEmpty();
  }

  /** Takes the wishes as they stand if they keep the limits, and else makes some give way. */
  private boolean tryWishes(boolean blamesAll) {
    Plan wanted = wanted();
    if (wanted.equals(Plan.STOCK)) {
      return true;
    }
    Attempt attempt = host.attempt(host.lower(wanted), false);
    if (attempt instanceof Attempt.Refused refused) {
      return giveWay(Set.of(), refused.reason());
    }
    Measurement candidate = ((Attempt.Measured) attempt).measurement();
    Comparison comparison = limitsFor(candidate).compare(candidate);
    String objection = comparison.objection().orElse(null);
    if (objection != null) {
      return giveWay(blamesAll ? Set.of() : comparison.culprits(), objection);
    }
    Set<String> grown = new HashSet<>();
    for (Wish wish : wishes) {
      FunctionMeasurement old = object.functions().get(wish.function);
      if (wish.way == Way.SIZE
          && !wish.recipe().isStock()
          && old != null
          && comparison.saving(old) < 0) {
        grown.add(wish.function);
      }
    }
    if (!grown.isEmpty() || (!mayGrow() && candidate.bytes() > object.bytes())) {
      return giveWay(grown, "it measures more bytes than stock");
    }
    plan = wanted;
    object = candidate;
    return true;
  }

  /** The culprits settle for less. If none can, the list of annotations stays; then all settle. */
  private boolean giveWay(Set<String> culprits, String cause) {
    boolean changed = false;
    for (Wish wish : wishes) {
      changed |= culprits.contains(wish.function) && wish.settleForLess(cause);
    }
    if (!changed && dropsAnnotations) {
      dropsAnnotations = false;
    } else if (!changed) {
      for (Wish wish : wishes) {
        wish.settleForLess(cause);
      }
    }
    return false;
  }

  private Plan wanted() {
    Map<String, Recipe> recipes = new HashMap<>();
    Recipe module = Recipe.STOCK;
    for (Wish wish : wishes) {
      recipes.put(wish.function, wish.recipe());
      module = wish.recipe().isStock() ? module : Recipe.parse(GoalActions.APART);
    }
    if (dropsAnnotations) {
      module = module.plus(Recipe.parse(GoalActions.DROP_ANNOTATIONS));
      for (String function : stock.held().names) {
        recipes.put(function, Recipe.parse(GoalActions.KEEP_ANNOTATION));
      }
    }
    return stock.held().shielding(new Plan(module, recipes));
  }

  private Reference limitsFor(Measurement candidate) {
    if (hasStackLimit || !mayGrow()) {
      return new Reference(stock(), stock.allowance(), stock.libraryOf(candidate));
    }
    if (!stock.isBareMetal()) {
      return new Reference(stock(), StackAllowance.HOSTED_FAST, stock.libraryOf(candidate));
    }
    Set<String> growers = new HashSet<>(functions(Way.SPEED).keySet());
    growers.addAll(functions(Way.FORECAST).keySet());
    return Reference.sparing(stock(), growers);
  }

  public List<Wish> wishes() {
    return wishes;
  }

  /** The annotated functions that can take no recipe at all. */
  public List<String> unfit() {
    return unfit;
  }

  /** The objectives that are pursued in this way, by function. */
  public Map<String, Objective> functions(Way way) {
    Map<String, Objective> objectives = new HashMap<>();
    for (Wish wish : wishes) {
      if (wish.way == way) {
        objectives.put(wish.function, wish.objective);
      }
    }
    return objectives;
  }

  public Measurement stock() {
    return stock.reference().object();
  }

  /** The base's object as it stands. */
  public Measurement object() {
    return object;
  }

  /** The compile for a search in which only these functions, and what they inline, take recipes. */
  public Host part(Set<String> open) {
    List<Outline.Function> functions = new ArrayList<>();
    for (Outline.Function function : host.outline().functions()) {
      String name = function.name();
      boolean isClosed = !open.contains(name) && object.functions().containsKey(name);
      boolean isMarked = plan.recipeOf(name).actions().contains(GoalActions.SIZE);
      int flags = (isClosed ? Outline.FRAGILE : 0) | (isMarked ? Outline.MINSIZE : 0);
      functions.add(new Outline.Function(name, function.flags() | flags, function.referrers()));
    }
    return new Overlaid(host, base(), new Outline(functions), true);
  }

  /** Adds what the search of a {@link #part} chose, which takes an evaluation, and holds it. */
  public void settle(Collection<String> open, Plan chosen) {
    Plan whole = plan.plus(new Plan(Recipe.STOCK, chosen.functions()));
    if (!whole.equals(plan)
        && host.attempt(host.lower(whole), false) instanceof Attempt.Measured measured) {
      plan = whole;
      object = measured.measurement();
    }
    held.addAll(open);
    keepCalled(chosen);
  }

  /**
   * A function with its caller's goal may be inlined, and the copy would lose a recipe for its
   * loops. So one that has such a recipe stays a call, if the limits allow that.
   */
  private void keepCalled(Plan chosen) {
    Map<String, Recipe> marks = new HashMap<>();
    for (String function : functions(Way.FORECAST).keySet()) {
      if (LoopActions.isIn(chosen.recipeOf(function))) {
        marks.put(function, Recipe.parse(GoalActions.SPEED));
      }
    }
    if (marks.isEmpty()) {
      return;
    }
    Plan apart =
        stock.held().shielding(plan.plus(new Plan(Recipe.parse(GoalActions.APART), marks)));
    if (!apart.equals(plan)
        && host.attempt(host.lower(apart), false) instanceof Attempt.Measured measured
        && limitsFor(measured.measurement())
            .compare(measured.measurement())
            .objection()
            .isEmpty()) {
      plan = apart;
      object = measured.measurement();
    }
  }

  /** The compile for the search of the functions that are not settled. */
  public Host rest() {
    return new Overlaid(host, base(), host.outline(), false);
  }

  public Base base() {
    return new Base(plan, object.bytes(), Set.copyOf(held), limitsFor(object));
  }
}
