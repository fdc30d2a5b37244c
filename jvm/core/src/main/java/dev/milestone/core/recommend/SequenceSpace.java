package dev.milestone.core.recommend;

import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Recipes of at most {@code length} of the given actions, in any order and with repeats. */
public record SequenceSpace(List<String> actions, int length) implements RecipeSpace {
  public SequenceSpace {
    actions = List.copyOf(actions);
  }

  @Override
  public Recipe sample(Random random) {
    List<String> drawn = new ArrayList<>();
    for (int left = 1 + random.nextInt(length); left > 0; left--) {
      drawn.add(action(random));
    }
    return new Recipe(drawn);
  }

  /** Replaces, inserts or removes an action, or exchanges two. */
  @Override
  public Recipe neighbour(Recipe recipe, Random random) {
    List<String> changed = new ArrayList<>(recipe.actions());
    int size = changed.size();
    int move = random.nextInt(4);
    if (size == 0 || (move == 0 && size < length)) {
      changed.add(random.nextInt(size + 1), action(random));
    } else if (move == 1 && size > 1) {
      changed.remove(random.nextInt(size));
    } else if (move == 2 && size > 1) {
      int place = random.nextInt(size);
      Collections.swap(changed, place, (place + 1 + random.nextInt(size - 1)) % size);
    } else {
      changed.set(random.nextInt(size), action(random));
    }
    return repair(changed);
  }

  @Override
  public String action(Random random) {
    return actions.get(random.nextInt(actions.size()));
  }

  @Override
  public Recipe repair(List<String> sequence) {
    return new Recipe(sequence.subList(0, Math.min(length, sequence.size())));
  }
}
