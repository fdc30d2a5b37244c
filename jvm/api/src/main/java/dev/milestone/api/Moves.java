package dev.milestone.api;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.Spelling;
import dev.milestone.core.host.Outline;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.core.plan.Step;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What a caller's plans may name in one program, and how an action joins a plan. Immutable. */
final class Moves {
  final List<String> functions;
  final List<String> functionActions;
  final List<String> actions;

  private final Source source;
  private final Limits limits;
  private final Set<String> defined = new HashSet<>();

  Moves(Source source, Limits limits, Outline outline, boolean forSize) {
    this.source = source;
    this.limits = limits;
    outline.functions().forEach(function -> defined.add(function.name()));
    Baseline stock = limits.baseline();
    functions =
        IntStream.range(0, stock.functionBytes().length)
            .filter(index -> stock.functionBytes()[index] > 0)
            .mapToObj(stock::name)
            .toList();
    defined.addAll(functions);
    List<Action> known = new ArrayList<>(Catalogue.functionActions());
    if (!forSize) {
      known.addAll(LoopActions.all());
      known.addAll(ScalarActions.all());
    }
    known.addAll(Catalogue.moduleActions());
    actions = known.stream().map(Action::name).toList();
    functionActions =
        known.stream().filter(each -> each.kind() != Action.Kind.MODULE).map(Action::name).toList();
  }

  Plan plus(Plan plan, String action) {
    if (!isForModule(action)) {
      return plus(plan, functions, action);
    }
    Recipe module = limits.fenced(new Plan(new Recipe(List.of(action)), Map.of())).module();
    return new Plan(plan.module().plus(module), plan.functions(), plan.counts());
  }

  Plan plus(Plan plan, List<String> takers, String action) {
    if (isForModule(action)) {
      throw new MilestoneException(
          "'" + action + "' is for the whole module; give a function one of functionActions()");
    }
    Map<String, Recipe> wanted = new HashMap<>();
    takers.forEach(function -> wanted.put(requireFunction(function), new Recipe(List.of(action))));
    Map<String, Recipe> recipes = new HashMap<>(plan.functions());
    for (Map.Entry<String, Recipe> allowed : limits.plan(wanted).functions().entrySet()) {
      if (allowed.getValue().actions().contains(action)) {
        recipes.put(allowed.getKey(), with(plan.recipeOf(allowed.getKey()), action));
      }
    }
    return new Plan(plan.module(), recipes, plan.counts());
  }

  private Recipe with(Recipe recipe, String action) {
    if (recipe.actions().contains(action)) {
      return recipe;
    }
    for (LoopActions.Family family : LoopActions.families()) {
      if (family.actions().contains(action)) {
        return LoopActions.with(recipe, family, action);
      }
    }
    List<String> names = new ArrayList<>(recipe.actions());
    names.removeIf(old -> named(old).competesWith(named(action)));
    names.add(action);
    return new Recipe(names);
  }

  /** The plan within the fences. Each recipe that lost an action adds a warning. */
  Plan fenced(Plan plan, List<String> warnings) {
    plan.module().actions().forEach(this::named);
    plan.functions().keySet().forEach(this::requireFunction);
    plan.functions().values().forEach(recipe -> recipe.actions().forEach(this::named));
    Plan kept = limits.fenced(plan);
    warn("the module", plan.module(), kept.module(), warnings);
    plan.functions().forEach((name, recipe) -> warn(name, recipe, kept.recipeOf(name), warnings));
    return kept;
  }

  private static void warn(String taker, Recipe wanted, Recipe kept, List<String> warnings) {
    List<String> lost = new ArrayList<>(wanted.actions());
    lost.removeAll(kept.actions());
    if (!lost.isEmpty()) {
      warnings.add(taker + " may not take " + new Recipe(lost));
    }
  }

  /** A pass names what it makes of a function after it, as in {@code parse.specialized.1}. */
  String requireFunction(String name) {
    if (!defined.contains(name) && !defined.contains(name.split("\\.", 2)[0])) {
      throw new MilestoneException(
          "%s defines no function '%s'; take a name from functions()"
              .formatted(source.file(), name));
    }
    return name;
  }

  private boolean isForModule(String action) {
    return named(action).kind() == Action.Kind.MODULE;
  }

  private Action named(String name) {
    Action action;
    try {
      action = Catalogue.action(name);
    } catch (MilestoneException unknown) {
      throw new MilestoneException(
          "there is no action '" + name + "' in actions()" + Spelling.hint(name, actions), unknown);
    }
    if (action.steps().stream().anyMatch(step -> step.verb() == Step.Verb.COUNT)) {
      throw new MilestoneException(
          "'" + name + "' needs a run of the program; leave it to `milestone tune`");
    }
    return action;
  }
}
