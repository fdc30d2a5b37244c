package dev.milestone.lab.compile;

import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Choice;
import dev.milestone.core.forecast.Counsel;
import dev.milestone.core.forecast.GoalSearch;
import dev.milestone.core.forecast.Obstacle;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.forecast.Usual;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.Outcome;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.Policy;
import dev.milestone.inference.forecast.Adviser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The plugin's choice for many goals in one module, which share stock, advice and candidates. */
public final class Sweep {
  private static final Options PLAIN = Options.parse("");

  private final Remembering host;
  private final Consultation counsel;
  private final GoalSearch shared;

  private Sweep(Resident compiler, Adviser adviser) throws Unmeasurable {
    host = new Remembering(compiler);
    counsel = new Consultation(adviser);
    shared = new GoalSearch(host, PLAIN, counsel);
  }

  /**
   * Empty if the module must be stock, or is for a target or a level that the models do not know.
   */
  public static Optional<Sweep> of(Resident compiler, Adviser adviser) {
    if (Obstacle.of(compiler, PLAIN, adviser.knows(compiler.facts().triple())).isPresent()
        || StockRule.reason(compiler).isPresent()) {
      return Optional.empty();
    }
    try {
      return Optional.of(new Sweep(compiler, adviser));
    } catch (Unmeasurable asInThePlugin) {
      return Optional.empty();
    }
  }

  /** A recipe that was compiled for an earlier goal is judged by that, and not compiled again. */
  public Choice choose(Goal goal) {
    return shared.choose(goal);
  }

  /** A plan, and whether its compile warns of a budget. */
  public record Verdict(Plan plan, boolean warns) {}

  /**
   * The very choice of a compile with these options. Only whole candidates are reused.
   *
   * @param forSize searches where no predicted plan keeps a budget of size
   */
  public Verdict chooseAsThePlugin(Options options, Policy forSize) {
    Goal goal = options.goal(0);
    try {
      GoalSearch search = new GoalSearch(host, options, counsel);
      Choice choice = search.choose(goal);
      Outcome smallest =
          choice.givesWayTo(
              () -> {
                SizeScorer scorer = new SizeScorer(host, options);
                return new Outcome(scorer, forSize.search(scorer, options));
              },
              goal);
      if (smallest != null) {
        return new Verdict(smallest.score().plan(), true);
      }
      return new Verdict(
          choice.plan(),
          goal.budgets().stream().anyMatch(budget -> choice.doubts(budget, search.caution())));
    } catch (Unmeasurable unmeasurable) {
      throw new IllegalStateException("stock was measured before", unmeasurable);
    }
  }

  /** One recipe for every function that the models are asked about, held to the limits. */
  public Plan everywhere(Recipe recipe) {
    Map<String, Recipe> recipes = new HashMap<>();
    counsel.situations.forEach(situation -> recipes.put(situation.name(), recipe));
    try {
      Limits limits = new Limits(host, PLAIN);
      return limits.judge(limits.plan(recipes)).plan();
    } catch (Unmeasurable unmeasurable) {
      throw new IllegalStateException("stock was measured before", unmeasurable);
    }
  }

  /** By function, the policy's choices other than stock. */
  public Map<String, List<Recipe>> shortlists(Aim aim, int count) {
    Map<String, List<Recipe>> lists = new TreeMap<>();
    for (int index = 0; index < counsel.advice.size(); index++) {
      lists.put(
          counsel.situations.get(index).name(),
          counsel.advice.get(index).shortlist(aim, count).stream()
              .filter(recipe -> !recipe.isStock())
              .toList());
    }
    return lists;
  }

  /** For stock, or a plan that this sweep gave. */
  public Remembering.Product productOf(Plan plan) {
    return host.productOf(plan).orElseThrow();
  }

  /** Every search of the module asks about the same functions, so the models run once. */
  private static final class Consultation implements Counsel {
    private final Counsel models;
    private List<Situation> situations = List.of();
    private List<Advice> advice = List.of();

    Consultation(Counsel models) {
      this.models = models;
    }

    @Override
    public List<Advice> advise(List<Situation> asked) {
      if (situations.isEmpty()) {
        situations = asked;
        advice = models.advise(asked);
      }
      return advice;
    }

    @Override
    public List<Recipe> book() {
      return models.book();
    }

    @Override
    public @Nullable Usual usual() {
      return models.usual();
    }

    @Override
    public double caution() {
      return models.caution();
    }

    @Override
    public double caution(String scorer) {
      return models.caution(scorer);
    }

    @Override
    public boolean readsIr2Vec() {
      return models.readsIr2Vec();
    }

    @Override
    public String scorer() {
      return models.scorer();
    }

    @Override
    public Scorer scorer(String name) {
      return models.scorer(name);
    }
  }
}
