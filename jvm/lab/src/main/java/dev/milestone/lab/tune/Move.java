package dev.milestone.lab.tune;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One change to a recipe.
 *
 * @param family the actions of which a recipe holds at most one; empty for an opening
 * @param adds an action of the family, or none to leave it out; or an opening's whole recipe
 * @param promise how likely it is to pay before anything is known of the program; 1 is usual
 */
record Move(LoopActions.Family family, Recipe adds, double promise) {
  /** The promise of a move that pays more often than not, and so gets the benefit of the doubt. */
  static final double LIKELY = 100;

  private static final LoopActions.Family NONE = new LoopActions.Family("", "", List.of());

  /** A whole recipe, to try on the code that a part starts with. */
  static Move opening(Recipe recipe, double promise) {
    return new Move(NONE, recipe, promise);
  }

  boolean isOpening() {
    return family.actions().isEmpty();
  }

  boolean fits(Recipe recipe) {
    return family.requires().isEmpty() || recipe.actions().contains(family.requires());
  }

  Recipe applyTo(Recipe recipe) {
    if (isOpening()) {
      return adds;
    }
    Recipe changed =
        LoopActions.with(recipe, family, adds.isStock() ? null : adds.actions().get(0));
    // That puts the actions on loop nests in their order. The others have none, so one is made up.
    List<String> nests = LoopActions.all().stream().map(Action::name).toList();
    Map<Boolean, List<String>> kinds =
        changed.plus(adds).actions().stream().collect(Collectors.partitioningBy(nests::contains));
    return new Recipe(
        Stream.concat(
                requireNonNull(kinds.get(true)).stream(),
                requireNonNull(kinds.get(false)).stream().sorted())
            .toList());
  }

  /** The same in every part. */
  @Override
  public String toString() {
    return adds.isStock() ? "no " + family.name() : adds.toString();
  }
}
