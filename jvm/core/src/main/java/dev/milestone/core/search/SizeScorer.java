package dev.milestone.core.search;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.GraphFunction;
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
import dev.milestone.core.plan.Action.Kind;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.util.Arrays;
import java.util.EnumSet;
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

  /** Stock itself gives no object. The real compile will say why, if it is an error there. */
  public static final class Unmeasurable extends Exception {
    private static final long serialVersionUID = 1;

    Unmeasurable(String reason) {
      super(reason);
    }
  }

  private final Host host;
  private final Recipe base;
  private final Reference stock;
  private final Reference start;
  private final Baseline baseline;
  private final Lineage lineage;
  private final Set<Kind> kinds;
  private final boolean introspects;
  private final Map<Plan, Score> scores = new HashMap<>();
  private @Nullable String markingObjection;
  private int evaluations;

  /** Measures stock and builds the baseline's graph. */
  public SizeScorer(Host host, Options options) throws Unmeasurable {
    this.host = host;
    HostFacts facts = host.facts();
    introspects = host.outline().count(Outline.INTROSPECTS) > 0;
    StackAllowance allowance =
        options.maxStack() != null
            ? StackAllowance.ofRatio(options.maxStack())
            : facts.isBareMetal() ? StackAllowance.BARE_METAL : StackAllowance.HOSTED;
    kinds = options.scope().functionKinds();
    if (!facts.generatesCode()) {
      kinds.remove(Kind.CODEGEN);
    }

    Attempt.Measured first = require(host.attempt(host.lower(Plan.STOCK), true));
    Reference reference = new Reference(first.measurement(), allowance);
    Plan startPlan = Plan.STOCK;
    // Below -Oz the search starts from code marked for size, unless that already breaks a limit.
    Plan marked = new Plan(Recipe.parse(Catalogue.MINIMISE_SIZE), Map.of());
    if (host.sizeLevel() < 2
        && !introspects
        && host.attempt(host.lower(marked), true) instanceof Attempt.Measured measured) {
      Measurement object = measured.measurement();
      Set<String> library =
          facts.isBareMetal() ? Set.of() : StandardLibrary.among(object.imports());
      Reference lenient = new Reference(reference.object(), allowance, library);
      markingObjection = lenient.compare(object).objection().orElse(null);
      if (markingObjection == null) {
        first = measured;
        reference = lenient;
        startPlan = marked;
      }
    }
    base = startPlan.module();
    stock = reference;
    start = base.isStock() ? stock : new Reference(first.measurement(), allowance);
    lineage = new Lineage(host.outline(), start.object().functions().keySet());
    baseline = describe(requireNonNull(first.graph()), start.object(), lineage, facts.triple());
    int[] bytes = baseline.functionBytes();
    scores.put(startPlan, new Score(startPlan, start.object().bytes(), null, bytes));
    scores.put(Plan.STOCK, new Score(Plan.STOCK, stock.object().bytes(), null, bytes));
  }

  /** Why the functions could not be marked for minimum size, if that was tried and refused. */
  public @Nullable String markingObjection() {
    return markingObjection;
  }

  private static Attempt.Measured require(Attempt attempt) throws Unmeasurable {
    if (attempt instanceof Attempt.Refused refused) {
      throw new Unmeasurable(refused.reason());
    }
    return (Attempt.Measured) attempt;
  }

  private static Baseline describe(Cdfg graph, Measurement object, Lineage lineage, String triple) {
    List<GraphFunction> functions = graph.functions();
    float[][] facts = new float[functions.size()][StockFacts.WIDTH];
    int[] bytes = new int[functions.size()];
    for (int index = 0; index < bytes.length; index++) {
      String name = functions.get(index).name();
      FunctionMeasurement function = object.functions().get(name);
      // Inline assembly may name the frame pointer, or need an operand folded to a constant.
      if (function != null
          && function.codeBytes() > 0
          && !function.has(FunctionMeasurement.INLINE_ASM | FunctionMeasurement.PLACED)
          && !lineage.isFragile(name)
          && functions.get(index).nodes() <= FUNCTION_LIMIT) {
        bytes[index] = function.bytes();
        facts[index] = StockFacts.of(function, object, triple, lineage.absorbedBy(name).size());
      }
    }
    return new Baseline(graph, facts, bytes);
  }

  public Baseline baseline() {
    return baseline;
  }

  public Score stock() {
    return score(Plan.STOCK);
  }

  /** How many candidates were compiled. A plan is compiled once, however often it is scored. */
  public int evaluations() {
    return evaluations;
  }

  /**
   * The plan that gives these recipes to the baseline's functions, as far as they may take them.
   */
  public Plan plan(Recipe module, List<Recipe> recipes) {
    Map<String, Recipe> functions = new HashMap<>();
    for (int index = 0; index < recipes.size(); index++) {
      if (baseline.functionBytes()[index] > 0) {
        String name = baseline.graph().functions().get(index).name();
        Recipe recipe = recipes.get(index).keeping(kinds, lineage.introspects(name));
        functions.put(name, recipe);
        for (String inlined : lineage.absorbedBy(name)) {
          functions.put(inlined, recipe);
        }
      }
    }
    return new Plan(base.plus(module.keeping(EnumSet.of(Kind.MODULE), introspects)), functions);
  }

  public Score score(Plan plan) {
    Score score = scores.get(plan);
    if (score == null) {
      evaluations++;
      score = measure(plan);
      scores.put(plan, score);
    }
    return score;
  }

  private Score measure(Plan plan) {
    int[] bytes = new int[baseline.functionBytes().length];
    Attempt attempt = host.attempt(host.lower(plan), false);
    if (attempt instanceof Attempt.Refused refused) {
      Arrays.fill(bytes, Scoreboard.REJECTED);
      return new Score(plan, Long.MAX_VALUE, refused.reason(), bytes);
    }
    Measurement object = ((Attempt.Measured) attempt).measurement();
    Comparison withStart = start.compare(object);
    Comparison withStock = base.isStock() ? withStart : stock.compare(object);
    for (int index = 0; index < bytes.length; index++) {
      String name = baseline.graph().functions().get(index).name();
      FunctionMeasurement before = start.object().functions().get(name);
      if (before != null && baseline.functionBytes()[index] > 0) {
        FunctionMeasurement inStock = stock.object().functions().get(name);
        bytes[index] =
            inStock == null || withStock.keepsLimits(inStock)
                ? Math.max(1, before.bytes() - withStart.saving(before))
                : Scoreboard.REJECTED;
      }
    }
    return new Score(plan, object.bytes(), withStock.objection().orElse(null), bytes);
  }
}
