package dev.milestone.core.options;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Action.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of a compile, from {@code MILESTONE_OPTIONS} and {@code -passes='milestone<...>'}. A
 * null value leaves the choice to the compile.
 *
 * @param iterations how many candidates to evaluate
 */
public record Options(
    @Nullable Objective objective,
    Effort effort,
    int iterations,
    long seed,
    int threads,
    Scope scope,
    @Nullable Double maxSize,
    @Nullable Double maxStack,
    @Nullable Path models,
    @Nullable Path plan,
    @Nullable Path record) {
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
          "max-stack",
          "models",
          "plan",
          "record");
  private static final List<String> RESERVED = List.of("max-time", "max-energy");
  private static final int ITERATION_LIMIT = 100_000;

  /** What to minimise. A blend is any {@code mu} between 0 and 1. */
  public enum Objective {
    SIZE,
    SPEED,
    ENERGY,
    BLEND
  }

  /** How much compile time to spend, counted in evaluations so that results repeat. */
  public enum Effort {
    FAST(1),
    DEFAULT(4),
    MAX(100);

    private final int evaluations;

    Effort(int evaluations) {
      this.evaluations = evaluations;
    }

    public int evaluations() {
      return evaluations;
    }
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
    Map<String, String> values = pairs(text);
    Effort effort = choice(values, "effort", List.of(Effort.values()), Effort.DEFAULT);
    return new Options(
        objective(values),
        effort,
        (int) integer(values, "iterations", 1, ITERATION_LIMIT, effort.evaluations()),
        integer(values, "seed", Long.MIN_VALUE, Long.MAX_VALUE, 0),
        (int) integer(values, "threads", 1, 4096, 2),
        choice(
            values,
            "scope",
            List.of(Scope.values()),
            effort == Effort.MAX ? Scope.LOOP : Scope.FUNCTION),
        decimal(values, "max-size", Double.MIN_VALUE, 1e6, "a ratio to stock, above 0"),
        decimal(values, "max-stack", 1, 1e6, "a ratio to stock, 1 or more"),
        path(values, "models"),
        path(values, "plan"),
        path(values, "record"));
  }

  private static @Nullable Path path(Map<String, String> values, String name) {
    String value = values.get(name);
    return value == null ? null : Path.of(value);
  }

  private static Map<String, String> pairs(String text) {
    Map<String, String> values = new HashMap<>();
    for (String pair : text.replace('\n', ';').split(";", -1)) {
      if (pair.isBlank()) {
        continue;
      }
      String[] parts = pair.split("=", 2);
      String name = parts[0].strip().toLowerCase(Locale.ROOT);
      String value = parts.length == 2 ? parts[1].strip() : "";
      if (RESERVED.contains(name)) {
        throw new MilestoneException(
            "the option '" + name + "' is not available in this version; leave it out");
      }
      if (!NAMES.contains(name)) {
        throw new MilestoneException(
            "unknown option '" + name + "'; the options are " + String.join(", ", NAMES));
      }
      if (value.isEmpty()) {
        throw new MilestoneException("the option '" + name + "' needs a value: " + name + "=...");
      }
      // `objective=mu=0.5` and `mu=0.5` are one setting, and both replace an earlier objective.
      if (name.equals("objective") && value.toLowerCase(Locale.ROOT).startsWith("mu=")) {
        name = "mu";
        value = value.substring("mu=".length());
      } else if (name.equals("objective")) {
        values.remove("mu");
      }
      values.put(name, value);
    }
    return values;
  }

  private static @Nullable Objective objective(Map<String, String> values) {
    Double mu = decimal(values, "mu", 0, 1, "a number from 0 to 1");
    if (mu != null) {
      return mu == 1 ? Objective.SIZE : mu == 0 ? Objective.SPEED : Objective.BLEND;
    }
    List<Objective> named = List.of(Objective.SIZE, Objective.SPEED, Objective.ENERGY);
    return values.containsKey("objective")
        ? choice(values, "objective", named, named.get(0))
        : null;
  }

  private static <E extends Enum<E>> E choice(
      Map<String, String> values, String name, List<E> choices, E fallback) {
    String value = values.get(name);
    if (value == null) {
      return fallback;
    }
    List<String> words = new ArrayList<>();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(value)) {
        return choice;
      }
      words.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw badValue(name, value, "one of " + String.join(", ", words));
  }

  private static long integer(
      Map<String, String> values, String name, long least, long most, long fallback) {
    String value = values.get(name);
    String expected =
        "an integer" + (least > Long.MIN_VALUE ? " from " + least + " to " + most : "");
    if (value == null) {
      return fallback;
    }
    long number;
    try {
      number = Long.parseLong(value);
    } catch (NumberFormatException notANumber) {
      throw badValue(name, value, expected);
    }
    if (number < least || number > most) {
      throw badValue(name, value, expected);
    }
    return number;
  }

  private static @Nullable Double decimal(
      Map<String, String> values, String name, double least, double most, String expected) {
    String value = values.get(name);
    if (value == null) {
      return null;
    }
    double number;
    try {
      number = Double.parseDouble(value);
    } catch (NumberFormatException notANumber) {
      throw badValue(name, value, expected);
    }
    if (!(number >= least && number <= most)) {
      throw badValue(name, value, expected);
    }
    return number;
  }

  private static MilestoneException badValue(String name, String value, String expected) {
    return new MilestoneException(
        "bad value '" + value + "' for the option '" + name + "'; expected " + expected);
  }
}
