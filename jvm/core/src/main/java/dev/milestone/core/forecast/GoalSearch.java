package dev.milestone.core.forecast;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.features.Insight;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.host.Base;
import dev.milestone.core.host.Host;
import dev.milestone.core.host.HostFacts;
import dev.milestone.core.host.Outline;
import dev.milestone.core.host.Views;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.Unmeasurable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a module's plan for a goal that involves time or energy, with no run of the program.
 *
 * <p>The policy names each function's best few recipes. They are compiled side by side, which gives
 * their bytes and lets a scorer judge their code. A {@link Selection} then takes one for each
 * function, and that plan is measured and held to the limits. One search serves any number of
 * goals.
 */
public final class GoalSearch {
  /** Further evaluations for a plan whose measured bytes miss the budget. */
  private static final int REPAIRS = 3;

  private final Counsel counsel;
  private final Base base;
  private final Limits limits;
  private final Auditions auditions;
  private final Heat heat;
  private final List<Menu> menus = new ArrayList<>();
  private final int rounds;
  private final boolean isThorough;
  private final double caution;
  private final String scorer;
  private final boolean isProfiled;

  /** Measures stock, and consults the predictor. */
  public GoalSearch(Host host, Options options, Counsel counsel) throws Unmeasurable {
    this.counsel = counsel;
    base = host.base();
    rounds = Math.min(options.forecastIterations() - 1, counsel.book().size());
    String wanted = options.scorer() == null ? counsel.scorer() : options.scorer().word();
    // The others need a compiled candidate. With none, the caution is that of the policy's own
    // pick.
    scorer = rounds == 0 ? Options.ScorerName.GNNPP.word() : wanted;
    caution = rounds == 0 ? counsel.caution() : counsel.caution(scorer);
    boolean needsCycles = scorer.equals(Options.ScorerName.MCA.word());
    Views views = new Views(false, true, needsCycles, counsel.readsIr2Vec());
    limits = new Limits(host, options, views);
    auditions =
        new Auditions(
            host,
            limits,
            scorer.equals(Options.ScorerName.GNNPP.word()) ? null : counsel.scorer(scorer),
            views);
    isProfiled =
        host.facts().profile() == HostFacts.Profile.COUNTS
            || host.outline().count(Outline.COUNTED) > 0;
    heat = new Heat(limits.insight().states(), isProfiled);
    isThorough = options.effort() == Options.Effort.MAX;
    List<Situation> situations = situations(host.outline());
    List<Advice> advice = situations.isEmpty() ? List.of() : counsel.advise(situations);
    for (int index = 0; index < situations.size(); index++) {
      Situation situation = situations.get(index);
      menus.add(
          new Menu(
              situation,
              heat.share(situation.name()),
              advice.get(index),
              counsel.usual(),
              host.facts().mayVectoriseLoops()));
    }
  }

  /** The functions that may take a recipe, less those that the user compiles for size. */
  private List<Situation> situations(Outline outline) {
    Set<String> small = new HashSet<>();
    for (Outline.Function function : outline.functions()) {
      if (function.has(Outline.OPTSIZE | Outline.MINSIZE)) {
        small.add(function.name());
      }
    }
    Baseline baseline = limits.baseline();
    List<Situation> situations = new ArrayList<>();
    for (int index = 0; index < baseline.functionBytes().length; index++) {
      FunctionState state = limits.insight().states().get(baseline.name(index));
      int bytes = baseline.functionBytes()[index];
      if (state != null && bytes > 0 && !small.contains(baseline.name(index))) {
        situations.add(new Situation(baseline.graph(), index, state, bytes));
      }
    }
    return situations;
  }

  /** Those spent on candidates so far. */
  public int evaluations() {
    return auditions.evaluations();
  }

  public String scorer() {
    return scorer;
  }

  public double caution() {
    return caution;
  }

  public boolean isProfiled() {
    return isProfiled;
  }

  /** Leaves these functions no other choice, where the recipe is stock or of the book. */
  public void pin(Map<String, Recipe> recipes) {
    for (Menu menu : menus) {
      Recipe recipe = recipes.get(menu.situation.name());
      if (recipe != null && (recipe.isStock() || counsel.book().contains(recipe))) {
        menu.pin(recipe);
      }
    }
  }

  public Choice choose(Goal goal) {
    long bytes = limits.stock().bytes();
    Terms terms = Terms.of(goal, bytes, base.stockBytes(bytes), caution);
    List<List<Offer>> offers = audition(menus, Collections.nCopies(menus.size(), terms));
    double allowed = terms.limits().bytes() * terms.stockBytes();
    Choice best = null;
    for (int repairs = 0; repairs <= REPAIRS; repairs++) {
      Selection selection = select(offers, terms);
      Choice choice = carryOut(menus, selection.picks());
      if (choice.bytes() <= allowed) {
        return choice;
      }
      best = best == null || choice.bytes() < best.bytes() ? choice : best;
      // Functions' bytes do not quite add up, since they share callees and padding.
      double miss = (choice.bytes() - allowed) / terms.stockBytes();
      // A limit that the same mix still seems to keep would only repeat it.
      double expected = Math.min(terms.limits().bytes(), selection.size());
      terms = terms.withSizeLimit(expected - miss * (1.25 + repairs * repairs));
    }
    return best != null && best.bytes() < limits.stock().bytes() ? best : stock();
  }

  /**
   * Gives each of these functions the best recipe for its objective, in ratios to its own stock.
   */
  public Choice chooseEach(Map<String, Objective> objectives) {
    List<Menu> own = new ArrayList<>();
    List<Terms> terms = new ArrayList<>();
    for (Menu menu : menus) {
      Objective objective = objectives.get(menu.situation.name());
      if (objective != null) {
        int bytes = menu.situation.bytes();
        own.add(menu.alone());
        terms.add(Terms.of(new Goal(objective, List.of()), bytes, caution));
      }
    }
    List<Offer> picks = new ArrayList<>();
    for (List<Offer> offers : audition(own, terms)) {
      picks.add(new Selection(List.of(offers), new double[] {1}, terms.get(picks.size())).pick(0));
    }
    return carryOut(own, picks);
  }

  private List<List<Offer>> audition(List<Menu> menus, List<Terms> terms) {
    List<List<Recipe>> wishes = new ArrayList<>();
    for (Menu menu : menus) {
      wishes.add(menu.wishes(terms.get(wishes.size()), Math.max(1, rounds), isThorough));
    }
    for (int round = 0; round < rounds; round++) {
      List<Recipe> recipes = new ArrayList<>();
      boolean isNew = false;
      for (int index = 0; index < menus.size(); index++) {
        Recipe next = Recipe.STOCK;
        for (Recipe wish : wishes.get(index)) {
          next = next.isStock() && !menus.get(index).isCompiled(wish) ? wish : next;
        }
        isNew |= !next.isStock();
        recipes.add(next);
      }
      if (isNew) {
        auditions.hold(menus, recipes);
      }
    }
    List<List<Offer>> offers = new ArrayList<>();
    for (int index = 0; index < menus.size(); index++) {
      offers.add(menus.get(index).offers(wishes.get(index)));
    }
    return offers;
  }

  private Selection select(List<List<Offer>> offers, Terms terms) {
    double[] shares = new double[menus.size()];
    for (int index = 0; index < shares.length; index++) {
      shares[index] = menus.get(index).share;
    }
    Selection selection = Selection.of(offers, shares, terms);
    // A budget that no mix is sure to keep has its best chance if all else gives way to it. In a
    // module that never runs there is nothing to give way to.
    return selection.keepsForecastBudgets() || heat.total() == 0
        ? selection
        : new Selection(offers, shares, terms.allOut());
  }

  private Choice carryOut(List<Menu> menus, List<Offer> picks) {
    Map<String, Recipe> recipes = new HashMap<>();
    for (int index = 0; index < menus.size(); index++) {
      recipes.put(menus.get(index).situation.name(), picks.get(index).recipe());
    }
    Limits.Verdict verdict = auditions.judge(limits.plan(recipes));
    Map<String, Offer> taken = new LinkedHashMap<>();
    for (int index = 0; index < menus.size(); index++) {
      String name = menus.get(index).situation.name();
      if (!verdict.plan().recipeOf(name).isStock()) {
        taken.put(name, picks.get(index));
      }
    }
    return choice(verdict.plan(), verdict.object().bytes(), taken);
  }

  private Choice stock() {
    return choice(Plan.STOCK, limits.stock().bytes(), Map.of());
  }

  private Choice choice(Plan plan, long bytes, Map<String, Offer> taken) {
    return new Choice(
        plan,
        bytes,
        base.stockBytes(limits.stock().bytes()),
        total(taken, Quantity.TIME),
        total(taken, Quantity.ENERGY),
        heat.total(),
        taken);
  }

  private Forecast total(Map<String, Offer> taken, Quantity quantity) {
    Map<String, Forecast> forecasts = new LinkedHashMap<>();
    for (Map.Entry<String, Offer> entry : taken.entrySet()) {
      forecasts.put(entry.getKey(), entry.getValue().of(quantity));
    }
    return heat.overall(forecasts);
  }

  /**
   * The module's time under any plan, from the views of its code. Null if the scorer has nothing to
   * go by: the IR does stock's work, or other functions survive than in stock.
   */
  public @Nullable Forecast time(Insight candidate, Scorer judge) {
    if (!candidate.states().keySet().equals(limits.insight().states().keySet())) {
      return null;
    }
    List<String> names = new ArrayList<>();
    List<Sighting> sightings = new ArrayList<>();
    for (Menu menu : menus) {
      Sighting sighting = auditions.sight(menu.situation, candidate);
      if (sighting != null && sighting.candidate().work() != sighting.stock().work()) {
        names.add(menu.situation.name());
        sightings.add(sighting);
      }
    }
    if (names.isEmpty()) {
      return null;
    }
    Map<String, Forecast> forecasts = new LinkedHashMap<>();
    for (Forecast forecast : judge.score(sightings)) {
      forecasts.put(names.get(forecasts.size()), forecast);
    }
    return heat.overall(forecasts);
  }
}
