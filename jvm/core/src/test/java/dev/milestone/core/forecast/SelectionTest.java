package dev.milestone.core.forecast;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.goal.Quantity;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SelectionTest {
  private static final long STOCK_BYTES = 1000;

  private static Offer offer(double growth, double time, double error) {
    Forecast forecast = new Forecast(time, error);
    return new Offer(Recipe.parse("unroll-4"), growth, forecast, forecast, null);
  }

  private static Terms terms(String options) {
    return Terms.of(Options.parse(options).goal(0), STOCK_BYTES, 1);
  }

  private static Offer pick(String options, Offer... offers) {
    List<Offer> all = new ArrayList<>(List.of(Offer.STOCK));
    all.addAll(List.of(offers));
    return new Selection(List.of(all), new double[] {1}, terms(options)).pick(0);
  }

  @Test
  void aGainMustBeClearOfItsError() {
    Offer clear = offer(0, 0.9, 0.05);
    assertEquals(Offer.STOCK, pick("", offer(0, 0.9, 0.2)));
    assertEquals(clear, pick("", offer(0, 0.8, 0.3), clear));
  }

  @Test
  void theExpectedSizeIsThatOfThePicksAndNotTheBudget() {
    List<Offer> offers = List.of(Offer.STOCK, offer(0.25 * STOCK_BYTES, 0.5, 0));
    Selection selection = new Selection(List.of(offers), new double[] {1}, terms("max-size=2"));
    assertEquals(1.25, selection.size(), 1e-9);
  }

  @Test
  void speedNeverTradesTimeForBytesUnasked() {
    assertEquals(Offer.STOCK, pick("", offer(-900, 1.001, 0)));
  }

  @Test
  void aSmallGainDoesNotBuyMuchCode() {
    assertEquals(Offer.STOCK, pick("", offer(1000, 0.98, 0)));
  }

  @Test
  void aUsualRecipeIsTakenUnlessItIsExpectedToLose() {
    Offer usual = usual(20, 1);
    assertEquals(usual, pick("", usual));
    assertEquals(Offer.STOCK, pick("", usual(20, 1.06)));
  }

  @Test
  void theUsualRecipesBytesGoToTheHottestFunctions() {
    Offer usual = usual(30, 1);
    List<Offer> offers = List.of(Offer.STOCK, usual);
    Selection selection = Selection.of(List.of(offers, offers), new double[] {0.2, 0.8}, terms(""));
    assertEquals(List.of(Offer.STOCK, usual), List.of(selection.pick(0), selection.pick(1)));
  }

  private static Offer usual(double growth, double time) {
    Forecast forecast = new Forecast(time, 0.05);
    Usual role = new Usual(Recipe.parse("keep-cmov"), 0.98);
    return new Offer(role.recipe(), growth, forecast, forecast, role);
  }

  @Test
  void muMovesTheChoiceFromFastToSmall() {
    Offer fast = offer(500, 0.6, 0);
    Offer small = offer(-400, 1.6, 0);
    assertEquals(fast, pick("mu=0.1", fast, small));
    assertEquals(Offer.STOCK, pick("mu=0.5", fast, small));
    assertEquals(small, pick("mu=0.9", fast, small));
  }

  @Test
  void aBudgetLeavesRoomForTheError() {
    Offer borderline = offer(100, 0.78, 0.1);
    Offer safe = offer(600, 0.6, 0.1);
    assertEquals(safe, pick("mu=0.9;max-energy=0.8", borderline, safe));
  }

  @Test
  void objectiveSizeNeverGrowsForABudget() {
    assertEquals(Offer.STOCK, pick("objective=size;max-time=0.8", offer(1, 0.5, 0)));
  }

  @Test
  void aColdFunctionPaysForAHotOnesGrowth() {
    Offer fast = offer(200, 0.5, 0.05);
    Offer small = offer(-300, 1.5, 0.05);
    List<Offer> offers = List.of(Offer.STOCK, fast, small);
    Selection selection =
        new Selection(List.of(offers, offers), new double[] {0.01, 0.99}, terms("max-size=0.95"));
    assertEquals(List.of(small, fast), List.of(selection.pick(0), selection.pick(1)));
  }

  @Property(tries = 300, seed = "1")
  void aBudgetIsKeptWheneverSomeMixKeepsIt(@ForAll long seed, @ForAll boolean limitsSize) {
    Random random = new Random(seed);
    Quantity quantity = limitsSize ? Quantity.SIZE : Quantity.TIME;
    double limit = 0.6 + 0.5 * random.nextDouble();
    Terms terms = terms("mu=" + random.nextDouble() + ";max-" + quantity.word() + "=" + limit);
    double[] shares = new double[1 + random.nextInt(6)];
    Arrays.fill(shares, 1.0 / shares.length);
    List<List<Offer>> offers = new ArrayList<>();
    double least = 1;
    for (double share : shares) {
      List<Offer> own = new ArrayList<>(List.of(Offer.STOCK));
      for (int left = 3; left > 0; left--) {
        own.add(
            offer(random.nextInt(300) - 150, 0.4 + random.nextDouble(), 0.1 * random.nextDouble()));
      }
      offers.add(own);
      least +=
          own.stream().mapToDouble(each -> terms.use(each, share, quantity)).min().orElseThrow();
    }
    Selection selection = new Selection(offers, shares, terms);
    double reached = 1;
    for (int function = 0; function < shares.length; function++) {
      reached += terms.use(selection.pick(function), shares[function], quantity);
    }
    assertTrue(reached <= Math.max(limit, least) + 1e-9, reached + " exceeds " + limit);
  }
}
