package dev.milestone.integration;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Step;
import dev.milestone.core.plan.Step.Verb;
import dev.milestone.core.search.SizeScorer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Picks actions by what they do, so that no test depends on the catalogue's names. */
final class Actions {
  static final Recipe NONE = Recipe.STOCK;

  private Actions() {}

  static Recipe recipe(List<Action> actions) {
    return new Recipe(actions.stream().map(Action::name).toList());
  }

  /** The function actions that have such a step. */
  static List<Action> with(Predicate<Step> step) {
    return Catalogue.functionActions().stream()
        .filter(action -> action.steps().stream().anyMatch(step))
        .toList();
  }

  /** Takes away the attributes that ask for small code. */
  static Recipe removingAttributes() {
    return recipe(with(step -> step.verb() == Verb.REMOVE_ATTRIBUTE));
  }

  static Recipe inliningMost() {
    return recipe(
        with(step -> step.verb() == Verb.INLINE_THRESHOLD).stream()
            .max(Comparator.comparing(action -> action.steps().get(0).number()))
            .stream()
            .toList());
  }

  /** The same recipe for every function that may take it. */
  static Plan everywhere(SizeScorer scorer, Recipe module, Recipe function) {
    return scorer.plan(
        module, Collections.nCopies(scorer.baseline().functionBytes().length, function));
  }
}
