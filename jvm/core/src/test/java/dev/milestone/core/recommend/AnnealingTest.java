package dev.milestone.core.recommend;

import static dev.milestone.core.recommend.Letters.word;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.options.Options;
import dev.milestone.core.options.SearchOptions;
import dev.milestone.core.plan.Recipe;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class AnnealingTest {
  @ParameterizedTest
  @CsvSource({
    "geometric, 0, 100",
    "geometric, 50, 10",
    "geometric, 100, 1",
    "linear, 0, 100",
    "linear, 50, 50.5",
    "linear, 100, 1",
    "linear, 500, 1"
  })
  void theTemperatureFallsFromTheMaximumToOne(String cooling, int iteration, double expected) {
    SearchOptions options = Options.parse("max-temperature=100;cooling=" + cooling).search();
    assertEquals(
        expected, new Annealing(options, 101, Recipe.STOCK, 0).temperature(iteration), 1e-9);
  }

  @ParameterizedTest
  @CsvSource({
    "-1, 0, 1",
    "0, 1, 1",
    "100, 100, 0.368",
    "100, 50, 0.135",
    "1, 0, 0",
    "Infinity, 100, 0"
  })
  void aRiseInCostIsTakenWithBoltzmannsChance(double rise, double temperature, double chance) {
    Random random = new Random(1);
    int moves = 0;
    for (int trial = 0; trial < 10_000; trial++) {
      Annealing walk = new Annealing(SearchOptions.PROTEAN, 100, Recipe.STOCK, 0);
      walk.offer(word("a"), rise, temperature, random);
      moves += walk.current().isStock() ? 0 : 1;
    }
    assertEquals(chance, moves / 10_000.0, chance % 1 == 0 ? 0 : 0.015);
  }
}
