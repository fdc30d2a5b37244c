package dev.milestone.core.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

final class ActionSpaceTest {
  private static final Recipe INLINING = Recipe.parse("inline-40 no-inline@f#2");
  private static final RecipeBook BOOK =
      new RecipeBook(List.of(Recipe.parse("no-inline no-lsr place-blocks")), List.of());
  private static final int LENGTH = 6;

  @Property(tries = 40, seed = "1")
  void aWalkKeepsItsInliningAndItsLengthAndNeverHoldsRivals(@ForAll long seed) {
    ActionSpace space = space(Catalogue.functionActions().stream().map(Action::name).toList());
    Random random = new Random(seed);
    Recipe recipe = space.sample(random);
    for (int step = 0; step < 30; step++) {
      recipe = space.neighbour(recipe, random);
      assertEquals(INLINING.actions(), recipe.actions().subList(0, 2));
      assertTrue(recipe.actions().size() <= 2 + LENGTH, recipe.toString());
      assertEquals(recipe, space.repair(recipe.actions()));
      for (String one : recipe.actions()) {
        for (String other : recipe.actions()) {
          assertFalse(
              !one.equals(other) && Catalogue.action(one).competesWith(Catalogue.action(other)),
              recipe.toString());
        }
      }
    }
  }

  @Test
  void aChangeThatKeepsWinningIsDrawnMoreOftenThanOneThatLoses() {
    ActionSpace space = space(List.of("gvn", "sccp"));
    for (int trial = 0; trial < 20; trial++) {
      space.learn(Recipe.STOCK, 100, Recipe.parse("gvn"), 90);
      space.learn(Recipe.STOCK, 100, Recipe.parse("sccp"), 110);
    }
    Random random = new Random(1);
    assertTrue(
        IntStream.range(0, 100).filter(i -> space.action(random).equals("gvn")).count() > 85);
  }

  private static ActionSpace space(List<String> alphabet) {
    return new ActionSpace(
        INLINING, alphabet, BOOK.functionRecipes(), new ActionOdds(BOOK), LENGTH);
  }
}
