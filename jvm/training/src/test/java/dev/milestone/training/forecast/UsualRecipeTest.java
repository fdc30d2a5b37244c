package dev.milestone.training.forecast;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsualRecipeTest {
  private static final Recipe RECIPE = PlantedSpecimens.MILD;

  private static List<Specimen> programs(String times, double size) {
    String[] each = times.split(" ", -1);
    return IntStream.range(0, each.length)
        .mapToObj(
            index -> {
              Figures ratios = new Figures(Double.parseDouble(each[index]), size, Double.NaN);
              return PlantedSpecimens.specimen(
                  "program" + index,
                  Specimen.Kind.PROGRAM,
                  Split.TRAIN,
                  PlantedSpecimens.situation(true, true, 0),
                  Map.of(RECIPE, new Label(ratios, 0.01, null, Double.NaN)));
            })
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "0.98 0.97 0.99, 1.02, 0.99, mild",
    "0.98 0.97 0.99, 1.10, 0.99, stock",
    "0.98 0.97 0.99, 1.02, 1.01, stock",
    "0.85 1.05 1.04, 1.02, 0.99, stock",
    "0.98 0.97, 1.02, 0.99, stock"
  })
  void aRecipeIsUsualOnlyIfItIsSteadySmallAndConfirmed(
      String train, double size, String validation, String usual) {
    assertEquals(
        usual,
        UsualRecipe.of(List.of(RECIPE), programs(train, size), programs(validation, size))
            .recipe());
  }
}
