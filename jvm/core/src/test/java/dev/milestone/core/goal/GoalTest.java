package dev.milestone.core.goal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class GoalTest {
  private static final Figures STOCK = new Figures(2, 1000, 10);

  @ParameterizedTest
  @CsvSource({
    "TIME, 1.5s, 1.5",
    "TIME, ' 250 MS ', 0.25",
    "TIME, 40µs, 0.00004",
    "TIME, 0.9, 1.8",
    "SIZE, 64KiB, 65536",
    "SIZE, 64k, 65536",
    "SIZE, 64kB, 64000",
    "SIZE, 900 bytes, 900",
    "SIZE, 1.1x, 1100",
    "ENERGY, 2J, 2",
    "ENERGY, 1e3mJ, 1"
  })
  void aBudgetIsARatioOrAnAmount(Quantity quantity, String text, double limit) {
    assertEquals(limit, Budget.parse(quantity, text).limit(STOCK), limit * 1e-12);
  }

  @ParameterizedTest
  @CsvSource({"TIME, 2J", "SIZE, 0", "SIZE, -1KiB", "ENERGY, NaN", "TIME, ''", "TIME, '1,5s'"})
  void aBadBudgetNamesItsOptionAndTheUnits(Quantity quantity, String text) {
    String message =
        assertThrows(MilestoneException.class, () -> Budget.parse(quantity, text)).getMessage();
    assertTrue(
        message.contains("max-" + quantity.word()) && message.contains("amount in"), message);
  }

  @Test
  void aBlendWeighsRatiosAndIgnoresWhatWasNotMeasured() {
    assertEquals(
        0.25 * 1.2 + 0.75 * 0.5,
        Objective.parse("MU = 0.25").cost(new Figures(1, 1200, Double.NaN), STOCK),
        1e-12);
  }

  @Test
  void keepingTheBudgetsComesBeforeTheObjective() {
    Goal goal = new Goal(Objective.SPEED, List.of(Budget.parse(Quantity.SIZE, "1.0")));
    Figures fastAndLarge = new Figures(1, 1100, 10);
    assertTrue(goal.compare(STOCK, fastAndLarge, STOCK) < 0);
    assertTrue(goal.compare(fastAndLarge, new Figures(0.5, 1200, 10), STOCK) < 0);
    assertTrue(goal.compare(new Figures(1.9, 1000, 20), STOCK, STOCK) < 0);
  }
}
