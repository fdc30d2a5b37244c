package dev.milestone.training.forecast;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Specimen;
import java.util.List;
import org.junit.jupiter.api.Test;

class FixedRecipeTest {
  private static final List<Specimen> TRAIN = PlantedSpecimens.of(Split.TRAIN, 600);

  @Test
  void aSteadyGainBeatsOneThatIsOftenALoss() {
    assertEquals(PlantedSpecimens.MILD, FixedRecipe.of(PlantedSpecimens.BOOK, TRAIN));
  }

  @Test
  void stockStaysIfEveryRecipeIsSlower() {
    assertEquals(
        Recipe.STOCK,
        FixedRecipe.of(List.of(PlantedSpecimens.COOL, PlantedSpecimens.SMALL), TRAIN));
  }
}
