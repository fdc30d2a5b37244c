package dev.milestone.core.forecast;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;

/**
 * A goal as it applies to one module: what an offer costs, and how much of each budget it uses.
 *
 * @param limits ratios to stock; infinite where there is no budget
 * @param usualPrice of the bytes that the usual recipe adds, where size is no part of the objective
 */
record Terms(
    Objective objective, Figures limits, double stockBytes, double caution, double usualPrice) {
  /** Where size is no part of the objective, each doubling of the module must buy this much. */
  private static final double DOUBLING_PRICE = 0.03;

  /** A budget is to hold nineteen times in twenty. */
  private static final double BUDGET_DEVIATIONS = 1.65;

  /** A function predicted to lose by this many deviations does not take a usual recipe. */
  private static final double USUAL_VETO = 0.5;

  /** The share of the caution that is left under a budget that stock misses. */
  private static final double PRESSED_CAUTION = 0.4;

  static Terms of(Goal goal, long stockBytes, double caution) {
    return of(goal, stockBytes, stockBytes, caution);
  }

  /** Where annotations have changed the object, a budget of size is still of the real stock's. */
  static Terms of(Goal goal, long stockBytes, long realBytes, double caution) {
    double bytes = (double) Math.max(1, stockBytes);
    Figures stock = new Figures(1, bytes, 1);
    double real = (double) Math.max(1, realBytes);
    double size = limit(goal, Quantity.SIZE, new Figures(1, real, 1)) * (real / bytes);
    return new Terms(
        goal.objective(),
        new Figures(
            limit(goal, Quantity.TIME, stock),
            // Under objective=size no object is larger than stock's, whatever another budget asks.
            goal.objective().isSize() ? Math.min(1, size) : size,
            limit(goal, Quantity.ENERGY, stock)),
        bytes,
        caution,
        0);
  }

  private static double limit(Goal goal, Quantity quantity, Figures stock) {
    Budget budget = goal.budget(quantity);
    return budget == null ? Double.POSITIVE_INFINITY : budget.limit(stock) / stock.of(quantity);
  }

  boolean limits(Quantity quantity) {
    return Double.isFinite(limits.of(quantity));
  }

  /** Whether stock misses a budget of time or energy. */
  boolean needsGain() {
    return limits.seconds() < 1 || limits.joules() < 1;
  }

  Terms withSizeLimit(double ratio) {
    return new Terms(
        objective,
        new Figures(limits.seconds(), ratio, limits.joules()),
        stockBytes,
        caution,
        usualPrice);
  }

  Terms withUsualPrice(double price) {
    return new Terms(objective, limits, stockBytes, caution, price);
  }

  /** These terms with another objective, and no budget. */
  Terms freelyFor(Objective other) {
    return new Terms(other, Aim.NO_LIMITS, stockBytes, caution, usualPrice);
  }

  /**
   * The terms that come nearest to the budgets of time and energy, within that of size. Where stock
   * misses for certain, a gain need not be clear to be the better chance.
   */
  Terms allOut() {
    double time = limits(Quantity.TIME) ? 1 : 0;
    double energy = limits(Quantity.ENERGY) ? 1 : 0;
    return new Terms(
            new Objective(time / (time + energy), 0, energy / (time + energy)),
            Aim.NO_LIMITS,
            stockBytes,
            needsGain() ? PRESSED_CAUTION * caution : caution,
            0)
        .withSizeLimit(limits.bytes());
  }

  /** What the offer adds to the module's cost, for a function with this share of the run. */
  double cost(Offer offer, double share) {
    return cost(offer, share, caution);
  }

  double cost(Offer offer, double share, double deviations) {
    double growth = offer.growth() / stockBytes;
    double cost = objective.size() > 0 ? objective.size() * growth : price(offer, growth);
    return cost
        + share * objective.time() * (ratio(offer, offer.time(), deviations) - 1)
        + share * objective.energy() * (ratio(offer, offer.energy(), deviations) - 1);
  }

  private double price(Offer offer, double growth) {
    double added = Math.max(0, growth);
    if (offer.usual() != null) {
      return usualPrice * added;
    }
    return DOUBLING_PRICE * StrictMath.log1p(added) / StrictMath.log(2);
  }

  private static double ratio(Offer offer, Forecast forecast, double deviations) {
    double bound = forecast.bound(deviations);
    // A gain that is clear of its error counts in full, and any other as its bad side.
    double ratio = bound < 1 ? forecast.ratio() : bound;
    return offer.usual() != null && forecast.bound(-USUAL_VETO) < 1
        ? Math.min(ratio, offer.usual().time())
        : ratio;
  }

  /** What the offer adds to the module's ratio of a quantity, at worst. */
  double use(Offer offer, double share, Quantity quantity) {
    return quantity == Quantity.SIZE
        ? offer.growth() / stockBytes
        : share * (offer.of(quantity).bound(BUDGET_DEVIATIONS) - 1);
  }

  /** The goal of a function with these bytes and this share of the run. */
  Aim aim(int bytes, double share) {
    double time = objective.time() * share;
    double size = objective.size() * bytes / stockBytes;
    double energy = objective.energy() * share;
    double sum = time + size + energy;
    return new Aim(
        sum > 0 ? new Objective(time / sum, size / sum, energy / sum) : objective, limits);
  }
}
