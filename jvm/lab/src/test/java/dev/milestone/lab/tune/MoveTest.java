package dev.milestone.lab.tune;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import java.util.List;
import org.junit.jupiter.api.Test;

class MoveTest {
  private static final LoopActions.Family ALIGNING =
      new LoopActions.Family("align", "", List.of("align-loops-32", "align-loops-64"));
  private static final Recipe RECIPE = Recipe.parse("polly align-loops-32 no-gvn");

  @Test
  void anActionTakesThePlaceOfItsRival() {
    assertEquals(
        Recipe.parse("polly align-loops-64 no-gvn"),
        new Move(ALIGNING, Recipe.parse("align-loops-64"), 1).applyTo(RECIPE));
  }

  @Test
  void aMoveThatAddsNothingTakesItsFamilyOut() {
    assertEquals(Recipe.parse("polly no-gvn"), new Move(ALIGNING, Recipe.STOCK, 1).applyTo(RECIPE));
  }
}
