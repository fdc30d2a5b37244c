package dev.milestone.lab.learn.labelling;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.features.Insight;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Views;
import dev.milestone.core.measure.Comparison;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.compile.Resident;
import dev.milestone.lab.learn.workloads.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A source whose compiler is kept waiting, with what stock made of it. */
final class HotModule implements AutoCloseable {
  /**
   * The module under one plan.
   *
   * @param barred the functions that break a limit, so that the plugin would leave them as stock
   */
  @SuppressWarnings("ArrayRecordComponent") // Versions are never compared.
  record Version(
      Plan plan,
      Measurement measurement,
      Insight insight,
      byte[] object,
      ObjectCode code,
      Set<String> barred) {}

  private final Source source;
  private final Views views;
  private final Resident host;
  private final Limits limits;
  private final Version stock;

  HotModule(Source source, boolean takesCycles) {
    this.source = source;
    views = new Views(false, true, takesCycles, true);
    host =
        new Resident(
            () ->
                Compilation.start(
                    command(source, "-o", "/dev/null"), false, source.folder(), Map.of()));
    try {
      Optional<String> reason = StockRule.reason(host);
      if (reason.isPresent()) {
        throw new Unmeasurable(reason.get());
      }
      limits = new Limits(host, Options.parse(""), views);
      stock = last(Plan.STOCK, limits.stock(), limits.insight(), Set.of());
    } catch (Unmeasurable | MilestoneException refusal) {
      host.close();
      throw new MilestoneException(
          source.file() + " takes no recipe: " + refusal.getMessage(), refusal);
    }
  }

  /** With a section each, a function's bytes do not depend on where the others lie. */
  static List<String> command(Source source, String... more) {
    List<String> command = new ArrayList<>(source.command());
    command.add("-ffunction-sections");
    command.addAll(List.of(more));
    return command;
  }

  Source source() {
    return source;
  }

  Version stock() {
    return stock;
  }

  Baseline baseline() {
    return limits.baseline();
  }

  Map<String, FunctionState> inputStates() {
    return host.states(new byte[0], true);
  }

  /** The states that {@link #mixed} would give, without generating code. */
  Map<String, FunctionState> states(Map<String, Recipe> recipes) {
    return host.states(host.lower(limits.plan(recipes)), true);
  }

  /** Whether the source defines it. A copy that a pass made can have no recipe. */
  boolean defines(String function) {
    return host.outline().functions().stream().anyMatch(each -> each.name().equals(function));
  }

  /** Every function under one recipe, less those that break a limit. */
  Version everywhere(Recipe recipe) {
    Map<String, Recipe> recipes = new HashMap<>();
    stock.measurement().functions().keySet().forEach(function -> recipes.put(function, recipe));
    Limits.Verdict verdict = limits.judge(limits.plan(recipes), views);
    return verdict.plan().equals(Plan.STOCK)
        ? stock
        : last(verdict.plan(), verdict.object(), verdict.insight(), Set.of());
  }

  /**
   * Each of some functions under its own recipe. One that breaks a limit is only marked, since the
   * others' code would be the same without it. Empty if something failed that is no one's alone.
   */
  Optional<Version> mixed(Map<String, Recipe> recipes, Consumer<String> warnings) {
    Plan plan = limits.plan(recipes);
    if (plan.equals(Plan.STOCK)) {
      return Optional.of(stock);
    }
    Optional<Version> refusal = recipes.size() == 1 ? Optional.of(stock) : Optional.empty();
    Attempt attempt = host.attempt(host.lower(plan), views);
    if (!(attempt instanceof Attempt.Measured measured)) {
      warnings.accept(
          "%s: %s, under %s"
              .formatted(
                  source.name(), ((Attempt.Refused) attempt).reason(), new TreeMap<>(recipes)));
      return refusal;
    }
    Measurement object = measured.measurement();
    Comparison comparison = limits.compare(object);
    Set<String> barred = Set.of();
    if (comparison.objection().isPresent()) {
      barred = comparison.culprits();
      if (recipes.size() == 1 || Collections.disjoint(barred, recipes.keySet())) {
        return refusal;
      }
    }
    return Optional.of(last(plan, object, measured.insight(), barred));
  }

  /** The object of a plan with counters of its work. */
  Optional<byte[]> counting(Plan plan, int tag) {
    Plan counted = new Plan(Recipe.parse(CountingActions.countWork(tag)), plan.functions());
    return host.attempt(host.lower(counted), Views.NONE) instanceof Attempt.Measured
        ? Optional.of(host.lastObject())
        : Optional.empty();
  }

  boolean changes(Version version, String function) {
    return !version.code().digest(function).equals(stock.code().digest(function));
  }

  /** As a ratio to stock's, with the bytes of what it newly inlines or no longer does. */
  double size(Version version, String function) {
    FunctionMeasurement old = Objects.requireNonNull(stock.measurement().functions().get(function));
    return Math.max(1, old.bytes() - limits.compare(version.measurement()).saving(old))
        / (double) old.bytes();
  }

  /** llvm-mca's estimate as a ratio to stock's, or NaN. */
  double cycles(Version version, String function) {
    double ratio =
        version.insight().cycles().getOrDefault(function, Double.NaN)
            / stock.insight().cycles().getOrDefault(function, Double.NaN);
    return Double.isFinite(ratio) ? ratio : Double.NaN;
  }

  private Version last(Plan plan, Measurement measurement, Insight insight, Set<String> barred) {
    byte[] object = host.lastObject();
    return new Version(
        plan, measurement, insight, object, ObjectCode.read(object, source.name()), barred);
  }

  @Override
  public void close() {
    host.close();
  }
}
