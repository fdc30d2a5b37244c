package dev.milestone.core.forecast;

import dev.milestone.core.goal.Quantity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One offer for each function of a module: the cheapest mix that keeps the budgets, or else the
 * nearest to them. Size comes first, since it is measured.
 *
 * <p>That is a knapsack problem. Each budget gets the least price at which the functions, choosing
 * alone, keep it; then single exchanges use up what is left.
 */
final class Selection {
  private static final Quantity[] QUANTITIES = Quantity.values();
  private static final int SIZE = List.of(QUANTITIES).indexOf(Quantity.SIZE);
  private static final int PASSES = 3;
  private static final int HALVINGS = 24;
  private static final double LEAST_PRICE = 1e-6;
  private static final double HIGHEST_PRICE = 1e6;
  private static final double LEAST_USUAL_PRICE = 0.01;
  private static final double USUAL_ALLOWANCE = 0.04;
  private static final double ROUNDING = 1e-12;

  private final List<List<Offer>> offers;
  private final double[][] costs;
  private final double[][][] uses;
  private final double[] room = new double[QUANTITIES.length];
  private final double[] prices = new double[QUANTITIES.length];
  private final double[] used = new double[QUANTITIES.length];
  private final int[] picks;

  /** Each function's first offer wins a tie. The shares are of the module's run. */
  Selection(List<List<Offer>> offers, double[] shares, Terms terms) {
    this.offers = offers;
    picks = new int[offers.size()];
    costs = new double[picks.length][];
    uses = new double[picks.length][][];
    for (int function = 0; function < picks.length; function++) {
      List<Offer> own = offers.get(function);
      costs[function] = new double[own.size()];
      uses[function] = new double[own.size()][QUANTITIES.length];
      for (int offer = 0; offer < own.size(); offer++) {
        costs[function][offer] = terms.cost(own.get(offer), shares[function]);
        for (int budget = 0; budget < room.length; budget++) {
          uses[function][offer][budget] =
              terms.use(own.get(offer), shares[function], QUANTITIES[budget]);
        }
      }
    }
    for (int budget = 0; budget < room.length; budget++) {
      room[budget] = terms.limits().of(QUANTITIES[budget]) - 1;
    }
    pickAtPrices();
    if (excess(SIZE, 0) > 0 || !keepsForecastBudgets()) {
      meetBudgets();
    }
  }

  /** The same, with the usual recipe's bytes made dearer until they keep their allowance. */
  static Selection of(List<List<Offer>> offers, double[] shares, Terms terms) {
    Selection selection = new Selection(offers, shares, terms);
    boolean isRationed = terms.objective().size() == 0 && !terms.limits(Quantity.SIZE);
    for (double price = LEAST_USUAL_PRICE;
        isRationed
            && price < HIGHEST_PRICE
            && selection.usualGrowth() > USUAL_ALLOWANCE * terms.stockBytes();
        price *= 1.5) {
      selection = new Selection(offers, shares, terms.withUsualPrice(price));
    }
    return selection;
  }

  private double usualGrowth() {
    double growth = 0;
    for (int function = 0; function < picks.length; function++) {
      growth += pick(function).usual() == null ? 0 : pick(function).growth();
    }
    return growth;
  }

  Offer pick(int function) {
    return offers.get(function).get(picks[function]);
  }

  List<Offer> picks() {
    List<Offer> picked = new ArrayList<>();
    for (int function = 0; function < picks.length; function++) {
      picked.add(pick(function));
    }
    return picked;
  }

  /** The module's expected bytes, as a ratio to stock. */
  double size() {
    return 1 + used[SIZE];
  }

  /** Whether those of time and energy hold, with room for the forecasts' errors. */
  boolean keepsForecastBudgets() {
    return forecastExcess(new double[room.length]) == 0;
  }

  private void meetBudgets() {
    for (int pass = 0; pass < PASSES; pass++) {
      for (int budget = 0; budget < room.length; budget++) {
        findPrice(budget);
      }
    }
    for (int pass = 0; pass < PASSES; pass++) {
      for (int function = 0; function < picks.length; function++) {
        for (int offer = 0; offer < costs[function].length; offer++) {
          exchangeIfBetter(function, offer);
        }
      }
    }
  }

  private void findPrice(int budget) {
    if (keepsAt(budget, 0)) {
      return;
    }
    double low = LEAST_PRICE;
    double high = HIGHEST_PRICE;
    for (int halving = 0; halving < HALVINGS; halving++) {
      double middle = Math.sqrt(low * high);
      if (keepsAt(budget, middle)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    prices[budget] = high;
    pickAtPrices();
  }

  private boolean keepsAt(int budget, double price) {
    prices[budget] = price;
    pickAtPrices();
    return excess(budget, 0) == 0;
  }

  private void pickAtPrices() {
    Arrays.fill(used, 0);
    for (int function = 0; function < picks.length; function++) {
      double least = Double.POSITIVE_INFINITY;
      for (int offer = 0; offer < costs[function].length; offer++) {
        double cost = costs[function][offer];
        for (int budget = 0; budget < room.length; budget++) {
          cost += prices[budget] * uses[function][offer][budget];
        }
        if (cost < least) {
          least = cost;
          picks[function] = offer;
        }
      }
      for (int budget = 0; budget < room.length; budget++) {
        used[budget] += uses[function][picks[function]][budget];
      }
    }
  }

  private void exchangeIfBetter(int function, int offer) {
    double[] change = new double[room.length];
    for (int budget = 0; budget < room.length; budget++) {
      change[budget] = uses[function][offer][budget] - uses[function][picks[function]][budget];
    }
    double worse = excess(SIZE, change[SIZE]) - excess(SIZE, 0);
    if (worse == 0) {
      worse = forecastExcess(change) - forecastExcess(new double[room.length]);
    }
    if (worse == 0) {
      worse = costs[function][offer] - costs[function][picks[function]];
    }
    if (worse < 0) {
      picks[function] = offer;
      for (int budget = 0; budget < room.length; budget++) {
        used[budget] += change[budget];
      }
    }
  }

  private double forecastExcess(double[] change) {
    double excess = 0;
    for (int budget = 0; budget < room.length; budget++) {
      excess += budget == SIZE ? 0 : excess(budget, change[budget]);
    }
    return excess;
  }

  private double excess(int budget, double change) {
    return Math.max(0, used[budget] + change - room[budget] - ROUNDING);
  }
}
