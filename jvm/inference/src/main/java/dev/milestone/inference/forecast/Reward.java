package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Figures;

/**
 * What an outcome is worth to the policy: minus the logarithm of U and of a penalty for exceeding a
 * limit. Without the logarithm, no speed-up could make up for one function that is twice as slow.
 */
public final class Reward {

  /** Users are promised no slower program, so a loss weighs more than an equal gain. */
  private static final double LOSS_WEIGHT = 2;

  private static final double MISSED_LIMIT = 1;
  private static final double EXCESS_WEIGHT = 1;
  private static final double LARGEST = 2;

  private final Aim aim;
  private final boolean stockMisses;
  private final double stockCost;

  public Reward(Aim aim) {
    this.aim = aim;
    stockMisses = !meetsLimits(Figures.STOCK);
    stockCost = cost(Figures.STOCK);
  }

  /** Zero for stock. */
  public double of(Figures ratios) {
    double gain = Math.log(stockCost / cost(ratios));
    return gain < 0 ? Math.max(LOSS_WEIGHT * gain, -LARGEST) : Math.min(gain, LARGEST);
  }

  public boolean meetsLimits(Figures ratios) {
    return penalty(ratios) == 0;
  }

  private double cost(Figures ratios) {
    double cost = aim.objective().cost(ratios, Figures.STOCK);
    // Where stock misses a limit, keeping it must be worth whatever it costs.
    return (stockMisses && cost > 1 ? 2 - 1 / cost : cost) + penalty(ratios);
  }

  private double penalty(Figures ratios) {
    Figures limits = aim.limits();
    return penalty(ratios.seconds(), limits.seconds())
        + penalty(ratios.bytes(), limits.bytes())
        + penalty(ratios.joules(), limits.joules());
  }

  private static double penalty(double ratio, double limit) {
    return ratio > limit ? MISSED_LIMIT + EXCESS_WEIGHT * Math.min(ratio - limit, 1) : 0;
  }
}
