package dev.milestone.lab.tune;

import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The moves that one part may make. */
record Moves(List<Move> all) {
  /** How many moves a random recipe takes on average, besides those on loop nests. */
  private static final double RANDOM_MOVES = 2;

  List<Move> from(Recipe recipe) {
    return all.stream().filter(move -> move.fits(recipe)).toList();
  }

  /**
   * Any recipe, with no regard to promise. Each family that restructures loops or brings a profile
   * is in it as often as not, and a few of the many others are.
   */
  Recipe sample(Random random) {
    Map<LoopActions.Family, List<Move>> families = new LinkedHashMap<>();
    all.stream()
        .filter(move -> !move.isOpening() && !move.adds().isStock())
        .forEach(
            move -> families.computeIfAbsent(move.family(), none -> new ArrayList<>()).add(move));
    Recipe recipe = Recipe.STOCK;
    for (Map.Entry<LoopActions.Family, List<Move>> each : families.entrySet()) {
      boolean isMajor =
          LoopActions.families().contains(each.getKey())
              || each.getKey().actions().contains(CountingActions.USE_PROFILE);
      Move move = each.getValue().get(random.nextInt(each.getValue().size()));
      if (random.nextDouble() < (isMajor ? 0.5 : Math.min(0.5, RANDOM_MOVES / families.size()))
          && move.fits(recipe)) {
        recipe = move.applyTo(recipe);
      }
    }
    return recipe;
  }
}
