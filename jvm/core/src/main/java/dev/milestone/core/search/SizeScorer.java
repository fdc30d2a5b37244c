package dev.milestone.core.search;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.measure.Comparison;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.measure.Reference;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.options.Options;
import dev.milestone.core.options.Options.Scope;
import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Action.Reach;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Scores plans for one module by the object that the compile would emit.
 *
 * <p>It also fences the proposers in: a recipe loses the actions that its function or the host
 * cannot take, and a plan that breaks a limit draws an objection.
 */
public final class SizeScorer {
  /** A function of more IR instructions is compiled as stock. */
  public static final int FUNCTION_LIMIT = 40_000;

  private final Host host;
  private final Scope scope;
  private final boolean sparesFastCode;
  private final Tally tally;
  private final Map<String, Recipe> pinned;
  private final Reference stock;
  private final Start start;
  private final Reference startReference;
  private final Map<Plan, Score> scores = new HashMap<>();
  private @Nullable String markingObjection;
  private boolean keepsCalls;

  /** Measures stock and builds the baseline's graph. */
  public SizeScorer(Host host, Options options) throws Unmeasurable {
    this.host = host;
    scope = options.scope();
    pinned = new HashMap<>();
    HostFacts facts = host.facts();
    Stock plain = Stock.measure(host, options, StackAllowance.HOSTED);
    Attempt.Measured first = plain.attempt();
    Reference reference = plain.reference();
    // A program may mix files that were compiled for size with files compiled for speed.
    sparesFastCode = facts.isLinker() && options.objective() == null;
    Plan startPlan = Plan.STOCK;
    // Below -Oz the search starts from code marked for size, unless that already breaks a limit.
    Plan marked =
        plain
            .held()
            .shielding(
                new Plan(
                    Recipe.parse(
                        sparesFastCode ? Catalogue.MINIMISE_SMALL_CODE : Catalogue.MINIMISE_SIZE),
                    Map.of()));
    if (host.sizeLevel() < 2
        && host.outline().count(Outline.INTROSPECTS) == 0
        && host.attempt(host.lower(marked), true) instanceof Attempt.Measured measured) {
      Measurement object = measured.measurement();
      Reference lenient = plain.lenientWith(object);
      markingObjection = lenient.compare(object).objection().orElse(null);
      if (markingObjection == null) {
        first = measured;
        reference = lenient;
        startPlan = marked;
      }
    }
    stock = reference;
    tally = new Tally(stock.object(), options.boundsWork());
    start = new Start(host, startPlan, first, sparesFastCode, plain.held());
    startReference = startPlan.equals(Plan.STOCK) ? stock : stock.alike(start.object);
    rememberStart();
  }

  private SizeScorer(SizeScorer old, Start start) {
    host = old.host;
    scope = old.scope;
    sparesFastCode = old.sparesFastCode;
    tally = old.tally;
    pinned = old.pinned;
    stock = old.stock;
    this.start = start;
    startReference = stock.alike(start.object);
    rememberStart();
  }

  private void rememberStart() {
    int[] bytes = start.baseline.functionBytes();
    scores.put(start.plan, new Score(start.plan, start.object.bytes(), null, bytes));
    scores.put(Plan.STOCK, new Score(Plan.STOCK, stock.object().bytes(), null, bytes));
  }

  /**
   * A scorer whose baseline is the code of a plan that drew no objection. Its functions are those
   * that the plan's inlining leaves, and their bytes count from there. It takes one evaluation.
   */
  SizeScorer from(Plan plan) {
    if (plan.equals(start.plan)) {
      return this;
    }
    if (!(host.attempt(host.lower(plan), true) instanceof Attempt.Measured attempt)) {
      return this;
    }
    tally.count(attempt.measurement());
    return new SizeScorer(this, new Start(host, plan, attempt, sparesFastCode, start.fences.held));
  }

  /**
   * The same for a plan that was not scored, whose decisions on call sites then stand beside every
   * recipe. Null if it draws an objection.
   */
  public @Nullable SizeScorer keepingCallsOf(Plan plan) {
    SizeScorer rebased = from(plan);
    if (!rebased.start.plan.equals(plan)
        || (rebased != this && stock.compare(rebased.start.object).objection().isPresent())) {
      return null;
    }
    rebased.keepsCalls = rebased != this;
    return rebased;
  }

  /** The other, unless it starts from more bytes than this one. */
  public SizeScorer orSmaller(SizeScorer other) {
    return other.start.object.bytes() <= start.object.bytes() ? other : this;
  }

  /** Counts an evaluation that was made elsewhere, and holds it to the limits. */
  Comparison compare(Measurement object) {
    return stock.compare(tally.count(object));
  }

  /** Why the functions could not be marked for minimum size, if that was tried and refused. */
  public @Nullable String markingObjection() {
    return markingObjection;
  }

  public Baseline baseline() {
    return start.baseline;
  }

  public HostFacts facts() {
    return host.facts();
  }

  public Score stock() {
    return score(Plan.STOCK);
  }

  /** The plan of the baseline. */
  public Score start() {
    return score(start.plan);
  }

  /** The functions that the baseline has inlined into this one alone. */
  public List<String> absorbedBy(String function) {
    return start.lineage.absorbedBy(function);
  }

  public Tally tally() {
    return tally;
  }

  public int evaluations() {
    return tally.evaluations;
  }

  /**
   * Gives these functions these recipes in every plan from now on, as far as they may take them.
   */
  public void pin(Map<String, Recipe> recipes) {
    for (Map.Entry<String, Recipe> entry : recipes.entrySet()) {
      pinned.put(entry.getKey(), start.fences.forFunction(entry.getKey(), entry.getValue()));
    }
  }

  boolean isPinned(String function) {
    return pinned.containsKey(function);
  }

  /** Whether a search may give the function this action. */
  boolean isOpen(String function, String action) {
    return !isPinned(function)
        && !start.fences.forFunction(function, withinScope(Recipe.parse(action))).isStock();
  }

  /** Any plan, without the actions that its functions and its module may not take. */
  public Plan fenced(Plan plan) {
    return start.fences.forPlan(plan);
  }

  /**
   * The plan that gives these recipes to the baseline's functions, as far as they may take them.
   */
  public Plan plan(Recipe module, List<Recipe> recipes) {
    List<Recipe> scoped = new ArrayList<>();
    for (Recipe recipe : recipes) {
      scoped.add(withinScope(recipe));
    }
    Map<String, Recipe> functions = start.varied(scoped);
    if (keepsCalls) {
      for (Map.Entry<String, Recipe> first : start.plan.functions().entrySet()) {
        Recipe varied = functions.getOrDefault(first.getKey(), Recipe.STOCK);
        functions.put(first.getKey(), varied.plus(first.getValue().reaching(Reach.CALL)));
      }
    }
    functions.putAll(pinned);
    return start.fences.held.shielding(
        new Plan(start.plan.module().plus(start.fences.forModule(module)), functions));
  }

  private Recipe withinScope(Recipe recipe) {
    if (scope == Scope.LOOP) {
      return recipe;
    }
    Set<Kind> kinds = scope.functionKinds();
    return recipe.keeping(kinds, false).reaching(Reach.WHOLE, Reach.CALL);
  }

  /** A plan is compiled once, however often it is scored. */
  public Score score(Plan plan) {
    Score score = scores.get(plan);
    if (score == null) {
      score = measure(plan, false);
      scores.put(plan, score);
    }
    return score;
  }

  /**
   * Scores the functions, but generates no code for one that an earlier estimate measured. If there
   * is any such, the score draws an objection, since its total is not exact.
   */
  Score estimate(Plan plan) {
    Score score = scores.get(plan);
    return score == null ? measure(plan, true) : score;
  }

  /** An estimate beside stock, with the inliner's decisions. Null if the plan gives no object. */
  @Nullable Comparison inspect(Plan plan) {
    return host.attempt(host.lower(plan, true, true), false) instanceof Attempt.Measured measured
        ? compare(measured.measurement())
        : null;
  }

  private Score measure(Plan plan, boolean reuses) {
    int[] bytes = new int[baseline().functionBytes().length];
    Attempt attempt = host.attempt(host.lower(plan, reuses, false), false);
    if (attempt instanceof Attempt.Refused refused) {
      tally.evaluations++;
      Arrays.fill(bytes, Scoreboard.REJECTED);
      return new Score(plan, Long.MAX_VALUE, refused.reason(), bytes);
    }
    Measurement object = tally.count(((Attempt.Measured) attempt).measurement());
    Comparison withStart = startReference.compare(object);
    Comparison withStock = startReference == stock ? withStart : stock.compare(object);
    String objection = withStock.objection().orElse(null);
    Set<String> faulty = objection == null ? Set.of() : withStock.culprits();
    for (int index = 0; index < bytes.length; index++) {
      String name = baseline().name(index);
      FunctionMeasurement before = start.object.functions().get(name);
      if (before != null && baseline().functionBytes()[index] > 0) {
        FunctionMeasurement inStock = stock.object().functions().get(name);
        boolean keepsLimits =
            inStock == null ? withStart.keepsLimits(before) : withStock.keepsLimits(inStock);
        bytes[index] =
            keepsLimits && !faulty.contains(name)
                ? Math.max(1, before.bytes() - withStart.saving(before))
                : Scoreboard.REJECTED;
      }
    }
    List<Score.Culprit> culprits = new ArrayList<>();
    for (String name : faulty) {
      culprits.add(new Score.Culprit(name, withStock.isOutlinedFrom(name)));
    }
    if (objection == null && object.reused() > 0) {
      objection = "its size is an estimate";
    }
    return new Score(plan, object.bytes(), objection, bytes, culprits);
  }
}
