package dev.milestone.core.search;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Sites;
import dev.milestone.core.plan.Step;
import dev.milestone.core.recommend.RecipeSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * The recipes of one function, once its inlining is settled.
 *
 * @param fixed its inlining actions, which every recipe keeps
 * @param alphabet the actions to choose among, those on a single loop as for the first
 * @param samples the recipes to start from
 */
record ActionSpace(
    Recipe fixed,
    List<String> alphabet,
    int loops,
    List<Recipe> samples,
    ActionOdds odds,
    int length)
    implements RecipeSpace {
  /** Most changes do nothing to a given function, so a step makes several. */
  private static final int MOST_CHANGES = Integer.getInteger("mc", 4);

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
    if (!actions.isEmpty() && random.nextInt(3) == 0) {
      actions.remove(random.nextInt(actions.size()));
    }
    for (int changes = 1 + random.nextInt(MOST_CHANGES); changes > 0; changes--) {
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
    // By rejection, since the odds change with every round.
    while (true) {
      String action = alphabet.get(random.nextInt(alphabet.size()));
      if (random.nextDouble() * 0.25 < odds.of(action)) {
        return Catalogue.action(action).hasSite()
            ? Sites.onLoop(Sites.verbOf(action), 1 + random.nextInt(loops))
            : action;
      }
    }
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
