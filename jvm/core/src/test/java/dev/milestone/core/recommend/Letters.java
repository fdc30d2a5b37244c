package dev.milestone.core.recommend;

import dev.milestone.core.plan.Recipe;

/** Recipes whose actions are single letters. */
final class Letters {
  private Letters() {}

  static Recipe word(String letters) {
    return new Recipe(letters.chars().mapToObj(Character::toString).toList());
  }

  static RecipeSpace words(String letters, int length) {
    return new SequenceSpace(word(letters).actions(), length);
  }
}
