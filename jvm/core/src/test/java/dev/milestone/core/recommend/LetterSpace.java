package dev.milestone.core.recommend;

import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Words of up to {@code length} of the first {@code letters} letters, as recipes. */
record LetterSpace(int letters, int length) implements RecipeSpace {
  static Recipe word(String letters) {
    return new Recipe(letters.chars().mapToObj(Character::toString).toList());
  }

  @Override
  public Recipe sample(Random random) {
    List<String> actions = new ArrayList<>();
    for (int left = 1 + random.nextInt(length); left > 0; left--) {
      actions.add(action(random));
    }
    return new Recipe(actions);
  }

  @Override
  public Recipe neighbour(Recipe recipe, Random random) {
    List<String> actions = new ArrayList<>(recipe.actions());
    int place = random.nextInt(Math.min(length, actions.size() + 1));
    if (place < actions.size()) {
      actions.remove(place);
    }
    actions.add(place, action(random));
    return new Recipe(actions);
  }

  @Override
  public String action(Random random) {
    return Character.toString('a' + random.nextInt(letters));
  }

  @Override
  public Recipe repair(List<String> actions) {
    return new Recipe(actions.subList(0, Math.min(length, actions.size())));
  }
}
