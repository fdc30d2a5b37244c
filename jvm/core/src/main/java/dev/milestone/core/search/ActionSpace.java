package dev.milestone.core.search;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Step;
import dev.milestone.core.recommend.RecipeSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * The recipes of one function, once its inlining is settled. It learns from the module's trials
 * which changes are worth drawing, and from the function's how many to make at once.
 */
final class ActionSpace implements RecipeSpace {
  /** Most changes do nothing to a given function, so a step makes several. */
  private static final double FEWEST_CHANGES = 2;

  private static final double MOST_CHANGES = 8;

  /** How the number of changes follows a step that made no difference, and one that did harm. */
  private static final double AFTER_NO_EFFECT = 0.5;

  private static final double AFTER_HARM = -0.15;

  private final Recipe fixed;
  private final List<String> alphabet;
  private final List<Recipe> samples;
  private final ActionOdds odds;
  private final int length;
  private double changes = 3;

  /**
   * Sets out what recipes are made of.
   *
   * @param fixed the function's inlining actions, which every recipe keeps
   * @param samples the recipes to start from
   */
  ActionSpace(
      Recipe fixed, List<String> alphabet, List<Recipe> samples, ActionOdds odds, int length) {
    this.fixed = fixed;
    this.alphabet = alphabet;
    this.samples = samples;
    this.odds = odds;
    this.length = length;
  }

  /** Learns from a trial of one recipe in place of another. */
  void learn(Recipe old, int oldBytes, Recipe tried, int bytes) {
    for (String action : old.plus(tried).actions()) {
      if (old.actions().contains(action) != tried.actions().contains(action)) {
        odds.learn(action, bytes < oldBytes);
      }
    }
    changes += bytes == oldBytes ? AFTER_NO_EFFECT : bytes > oldBytes ? AFTER_HARM : 0;
    changes = Math.max(FEWEST_CHANGES, Math.min(MOST_CHANGES, changes));
  }

  /** Only inserted passes have an order that matters. They keep it, after the others. */
  private static final class Canonical implements Comparator<String> {
    @Override
    public int compare(String one, String other) {
      return key(one).compareTo(key(other));
    }

    private static String key(String name) {
      Action action = Catalogue.action(name);
      Step.Verb verb = action.steps().get(0).verb();
      boolean inserts = verb == Step.Verb.RUN || verb == Step.Verb.HINT;
      return action.kind() == Action.Kind.IR && inserts ? "~" : name;
    }
  }

  @Override
  public Recipe sample(Random random) {
    return repair(samples.get(random.nextInt(samples.size())).actions());
  }

  @Override
  public Recipe neighbour(Recipe recipe, Random random) {
    List<String> actions = new ArrayList<>(recipe.actions());
    for (int left = (int) (changes + random.nextDouble()); left > 0; left--) {
      String action = action(random);
      if (!actions.remove(action)) {
        actions.add(action);
      }
    }
    while (actions.size() > length + fixed.actions().size()) {
      actions.remove(random.nextInt(actions.size()));
    }
    return repair(actions);
  }

  @Override
  public String action(Random random) {
    double total = 0;
    String chosen = alphabet.get(0);
    for (String action : alphabet) {
      double weight = odds.of(action);
      total += weight;
      chosen = random.nextDouble() * total < weight ? action : chosen;
    }
    return chosen;
  }

  /** Of two actions that compete, the later stays. */
  @Override
  public Recipe repair(List<String> actions) {
    List<Action> kept = new ArrayList<>();
    for (int index = actions.size() - 1; index >= 0 && kept.size() < length; index--) {
      Action action = Catalogue.action(actions.get(index));
      boolean free = action.kind() != Action.Kind.INLINING;
      for (Action later : kept) {
        free &= !action.competesWith(later);
      }
      if (free) {
        kept.add(0, action);
      }
    }
    List<String> names = new ArrayList<>();
    for (Action action : kept) {
      names.add(action.name());
    }
    names.sort(new Canonical());
    return fixed.plus(new Recipe(names));
  }
}
