package dev.milestone.lab.tune;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.trials.FunctionTime;
import dev.milestone.lab.trials.ProgramPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Hot code that is timed as one and shares a recipe: a function, some lesser ones, or whole jobs.
 *
 * @param functions by job
 * @param isWhole whether all of the jobs' time counts, so that inlining may move it about
 * @param share of the run's time
 */
record Part(Map<String, List<String>> functions, boolean isWhole, double share) {
  /** Below this share, the time of one trial's runs says too little. */
  private static final double AUDIBLE = 0.03;

  /** A function with a smaller share gets no recipe of its own. */
  private static final double WARM = 0.003;

  /** A part for each hot job, and one for the lesser jobs together. */
  static List<Part> ofJobs(Map<String, Map<String, Double>> heat) {
    List<Part> parts = new ArrayList<>();
    Map<String, Map<String, Double>> lesser = new TreeMap<>();
    heat.forEach(
        (job, functions) -> {
          if (Survey.sum(functions) >= 2 * AUDIBLE) {
            parts.add(of(Map.of(job, functions), true));
          } else {
            lesser.put(job, functions);
          }
        });
    parts.add(of(lesser, true));
    return hottestFirst(parts.stream().filter(part -> part.share > 0));
  }

  /** A part for each hot function, and one for the lesser functions of each job. */
  static List<Part> ofFunctions(Map<String, Map<String, Double>> heat) {
    List<Part> parts = new ArrayList<>();
    heat.forEach(
        (job, functions) -> {
          Map<String, Double> lesser = new TreeMap<>(functions);
          lesser.values().removeIf(share -> share >= AUDIBLE);
          parts.add(of(Map.of(job, lesser), false));
          functions.forEach(
              (function, share) -> parts.add(of(Map.of(job, Map.of(function, share)), false)));
        });
    return hottestFirst(parts.stream().filter(part -> part.share >= AUDIBLE));
  }

  static Part of(Map<String, Map<String, Double>> heat, boolean isWhole) {
    Map<String, List<String>> functions = new TreeMap<>();
    heat.forEach(
        (job, shares) ->
            functions.put(
                job,
                shares.entrySet().stream()
                    .filter(each -> each.getValue() >= WARM)
                    .map(Map.Entry::getKey)
                    .sorted()
                    .toList()));
    return new Part(functions, isWhole, heat.values().stream().mapToDouble(Survey::sum).sum());
  }

  private static List<Part> hottestFirst(Stream<Part> parts) {
    return parts.sorted(Comparator.comparingDouble(part -> -part.share)).toList();
  }

  /** Whether it takes more time than all else together. */
  boolean isDominant() {
    return share > 0.5;
  }

  int size() {
    return functions.values().stream().mapToInt(List::size).sum();
  }

  boolean holds(FunctionTime time) {
    List<String> names = functions.get(time.job());
    return names != null && (isWhole || names.contains(time.symbol()));
  }

  /**
   * The plan with the recipe added to this part.
   *
   * @param absorbed by job, what was inlined into each function alone, and so shares its recipe
   */
  ProgramPlan apply(
      ProgramPlan base, Recipe recipe, Function<String, Map<String, List<String>>> absorbed) {
    if (recipe.isForGcc()) {
      ProgramPlan result = base;
      for (String job : functions.keySet()) {
        result = result.with(job, new Plan(base.of(job).module().plus(recipe), Map.of()));
      }
      return result;
    }
    Recipe forModule = recipe.keeping(EnumSet.of(Action.Kind.MODULE), false);
    Recipe forFunction =
        recipe.keeping(EnumSet.complementOf(EnumSet.of(Action.Kind.MODULE)), false);
    Recipe shared =
        forFunction
            .keeping(EnumSet.of(Action.Kind.IR, Action.Kind.INLINING), false)
            .reaching(Action.Reach.WHOLE);
    ProgramPlan result = base;
    for (Map.Entry<String, List<String>> job : functions.entrySet()) {
      Plan plan = base.of(job.getKey());
      Map<String, Recipe> recipes = new HashMap<>(plan.functions());
      for (String function : job.getValue()) {
        recipes.merge(function, forFunction, Recipe::plus);
        for (String inlined : absorbed.apply(job.getKey()).getOrDefault(function, List.of())) {
          recipes.merge(inlined, shared, Recipe::plus);
        }
      }
      result = result.with(job.getKey(), new Plan(plan.module().plus(forModule), recipes));
    }
    return result;
  }

  @Override
  public String toString() {
    String job = functions.keySet().iterator().next();
    if (functions.size() > 1) {
      return functions.size() + " files";
    }
    return isWhole
        ? job
        : size() == 1
            ? functions.values().iterator().next().get(0)
            : size() + " functions of " + job;
  }
}
