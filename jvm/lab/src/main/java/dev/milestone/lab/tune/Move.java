package dev.milestone.lab.tune;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.gcc.Switches;
import java.util.List;
import java.util.stream.Stream;

/**
 * One change to a recipe.
 *
 * @param family the actions of which a recipe holds at most one; empty for an opening
 * @param adds actions of the family, or none to leave it out; or an opening's whole recipe
 * @param promise how likely it is to pay before anything is known of the program; 1 is usual
 */
record Move(LoopActions.Family family, Recipe adds, double promise) {
  /** The promise of a move that pays more often than not, and so gets the benefit of the doubt. */
  static final double LIKELY = 100;

  private static final LoopActions.Family NONE = new LoopActions.Family("", "", List.of());

  /** A whole recipe for loop nests, which replaces any other. */
  static Move opening(Recipe recipe, double promise) {
    return new Move(NONE, recipe, promise);
  }

  boolean isOpening() {
    return family.actions().isEmpty();
  }

  /** Whether it configures Polly, whose choices depend on one another. */
  boolean isEntangled() {
    return !family.requires().isEmpty();
  }

  boolean fits(Recipe recipe) {
    return family.requires().isEmpty() || recipe.actions().contains(family.requires());
  }

  Recipe applyTo(Recipe recipe) {
    if (recipe.isForGcc() || adds.isForGcc()) {
      Stream<String> others =
          recipe.actions().stream()
              .filter(name -> !isOpening() && !family.actions().contains(name));
      return Switches.recipeOf(Stream.concat(others, adds.actions().stream()).toList());
    }
    List<String> nests = LoopActions.all().stream().map(Action::name).toList();
    Recipe changed =
        isOpening()
            ? new Recipe(recipe.actions().stream().filter(name -> !nests.contains(name)).toList())
            : LoopActions.with(recipe, family, adds.isStock() ? null : adds.actions().get(0));
    // The actions on loop nests are in their order. The others have none, so one is made up.
    List<String> actions = changed.plus(adds).actions();
    return new Recipe(
        Stream.concat(
                actions.stream().filter(nests::contains),
                actions.stream().filter(name -> !nests.contains(name)).sorted())
            .toList());
  }

  /** The same in every part. */
  @Override
  public String toString() {
    return adds.isStock() ? "no " + family.name() : adds.toString();
  }
}
