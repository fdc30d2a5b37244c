package dev.milestone.core.options;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.options.SearchOptions.Space;
import dev.milestone.core.plan.Action.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of a compile, from {@code MILESTONE_OPTIONS} and {@code -passes='milestone<...>'}. A
 * null value leaves the choice to the compile.
 *
 * @param iterations how many candidates to evaluate for size, at most
 * @param forecastIterations the same for a goal of time or energy, which uses fewer on most files
 * @param scorerFile a user's model in place of {@code scorer}
 * @param inliner a user's model that decides inlining
 * @param boundsWork whether a search also ends once it has done a set multiple of stock's work
 */
public record Options(
    @Nullable Objective objective,
    Effort effort,
    int iterations,
    int forecastIterations,
    boolean boundsWork,
    long seed,
    int threads,
    Scope scope,
    List<Budget> budgets,
    @Nullable ScorerName scorer,
    @Nullable Path scorerFile,
    @Nullable Path inliner,
    @Nullable Double maxStack,
    @Nullable Path models,
    @Nullable Path plan,
    @Nullable Path record,
    SearchOptions search) {
  private static final List<String> NAMES =
      List.of(
          "objective",
          "mu",
          "effort",
          "iterations",
          "seed",
          "threads",
          "scope",
          "max-size",
          "max-time",
          "max-energy",
          "scorer",
          "inliner",
          "max-stack",
          "models",
          "plan",
          "record");
  static final int ITERATION_LIMIT = 100_000;

  /** How much compile time to spend, counted in evaluations so that results repeat. */
  public enum Effort {
    FAST(1),
    DEFAULT(4),
    MAX(400);

    private final int evaluations;

    Effort(int evaluations) {
      this.evaluations = evaluations;
    }

    public int evaluations() {
      return evaluations;
    }
  }

  /** What predicts the time of a compiled candidate. */
  public enum ScorerName {
    GNNPP,
    IR2SCORE,
    MCA;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A named set of defaults. */
  private enum Preset {
    NONE,
    PROTEAN
  }

  /** The finest scope that gets recipes of its own. */
  public enum Scope {
    MODULE,
    CALLGRAPH,
    FUNCTION,
    LOOP;

    /** The kinds of action that a function's recipe may hold. */
    public Set<Kind> functionKinds() {
      if (this == MODULE) {
        return EnumSet.noneOf(Kind.class);
      }
      return this == CALLGRAPH
          ? EnumSet.of(Kind.INLINING)
          : EnumSet.complementOf(EnumSet.of(Kind.MODULE));
    }
  }

  /**
   * Reads {@code name=value} pairs between semicolons or line ends. Letter case and the spaces
   * around a name or value do not matter, and the last value of an option wins.
   */
  public static Options parse(String text) {
    OptionValues values = new OptionValues(text, names());
    boolean protean = values.choice("preset", Preset.values(), Preset.NONE) == Preset.PROTEAN;
    Effort effort = effort(values, protean);
    Scope usualScope = protean ? Scope.MODULE : effort == Effort.MAX ? Scope.LOOP : Scope.FUNCTION;
    Scope scope = values.choice("scope", Scope.values(), usualScope);
    int iterations = protean ? SearchOptions.PROTEAN_ITERATIONS : effort.evaluations();
    // A budget of time or energy needs candidates on both sides of it.
    int forecasts = values.has("max-time") || values.has("max-energy") ? 8 : 6;
    // The subsequences hold module passes, so a finer scope takes the catalogue's actions instead.
    Space space = protean && scope == Scope.MODULE ? Space.SUBSEQUENCES : Space.ACTIONS;
    Path scorerFile = values.namesModel("scorer") ? values.path("scorer") : null;
    // A user's scorer can only judge a candidate that was compiled before the plan.
    int leastForecasts = scorerFile == null ? 1 : 2;
    return new Options(
        objective(values),
        effort,
        (int) values.integer("iterations", 1, ITERATION_LIMIT, iterations),
        (int)
            Math.max(
                leastForecasts,
                values.integer(
                    "iterations",
                    1,
                    ITERATION_LIMIT,
                    effort == Effort.DEFAULT ? forecasts : iterations)),
        effort == Effort.MAX && !protean && !values.has("iterations"),
        values.integer("seed", Long.MIN_VALUE, Long.MAX_VALUE, 0),
        (int) values.integer("threads", 1, 4096, 2),
        scope,
        budgets(values),
        values.has("scorer") && scorerFile == null
            ? values.choice("scorer", ScorerName.values(), ScorerName.GNNPP)
            : null,
        scorerFile,
        values.path("inliner"),
        values.decimal("max-stack", 1, 1e6, "a ratio to stock, 1 or more"),
        values.path("models"),
        values.path("plan"),
        values.path("record"),
        (protean ? SearchOptions.PROTEAN : SearchOptions.DEFAULTS).overriddenBy(values, space));
  }

  public static List<String> names() {
    List<String> names = new ArrayList<>(NAMES);
    names.addAll(SearchOptions.NAMES);
    return names;
  }

  /** Only {@code effort=max} searches, so a setting of the search implies it. */
  private static Effort effort(OptionValues values, boolean protean) {
    for (String name : SearchOptions.NAMES) {
      if (name.equals("preset") ? protean : values.has(name)) {
        Effort effort = values.choice("effort", Effort.values(), Effort.MAX);
        if (effort != Effort.MAX) {
          throw new MilestoneException(
              "the option '"
                  + name
                  + "' is for the search of effort=max, and effort="
                  + effort.name().toLowerCase(Locale.ROOT)
                  + " has none; leave one of them out");
        }
        return effort;
      }
    }
    return values.choice("effort", Effort.values(), Effort.DEFAULT);
  }

  private static @Nullable Objective objective(OptionValues values) {
    String mu = values.text("mu");
    String text = mu == null ? values.text("objective") : "mu=" + mu;
    return text == null ? null : Objective.parse(text);
  }

  private static List<Budget> budgets(OptionValues values) {
    List<Budget> budgets = new ArrayList<>();
    for (Quantity quantity : Quantity.values()) {
      String name = "max-" + quantity.word();
      String text = values.text(name);
      if (text == null) {
        continue;
      }
      Budget budget = Budget.parse(quantity, text);
      if (quantity != Quantity.SIZE && !budget.relative()) {
        throw new MilestoneException(
            ("bad value '" + text + "' for the option '" + name + "'; a compile runs nothing, so")
                + (" it takes a ratio to stock, such as 0.9; or use `milestone tune --"
                    + name
                    + "`"));
      }
      budgets.add(budget);
    }
    return List.copyOf(budgets);
  }

  public boolean hasOutsideModels() {
    return scorerFile != null || inliner != null;
  }

  /** The objective, or else the level's, with the budgets. */
  public Goal goal(int sizeLevel) {
    Objective usual = sizeLevel > 0 ? Objective.SIZE : Objective.SPEED;
    return new Goal(objective == null ? usual : objective, budgets);
  }
}
