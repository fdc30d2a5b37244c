package dev.milestone.core.goal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An objective, and the budgets to keep while minimising it. */
public record Goal(Objective objective, List<Budget> budgets) {
  public Goal {
    budgets = List.copyOf(budgets);
  }

  /** Whether the quantity must be known to judge a candidate. */
  public boolean needs(Quantity quantity) {
    return objective.weight(quantity) > 0 || limits(quantity);
  }

  public boolean limits(Quantity quantity) {
    return budget(quantity) != null;
  }

  public @Nullable Budget budget(Quantity quantity) {
    for (Budget budget : budgets) {
      if (budget.quantity() == quantity) {
        return budget;
      }
    }
    return null;
  }

  /** Whether a compile can judge it by measuring objects, with no forecast. */
  public boolean isSizeAlone() {
    return !needs(Quantity.TIME) && !needs(Quantity.ENERGY);
  }

  /** The sum of the budgets' excesses; 0 if all are kept. */
  public double excess(Figures figures, Figures stock) {
    double excess = 0;
    for (Budget budget : budgets) {
      excess += budget.excess(figures, stock);
    }
    return excess;
  }

  /** Negative if the first is better: nearer to the budgets, and of equals the less costly. */
  public int compare(Figures one, Figures other, Figures stock) {
    int nearer = Double.compare(excess(one, stock), excess(other, stock));
    return nearer != 0
        ? nearer
        : Double.compare(objective.cost(one, stock), objective.cost(other, stock));
  }
}
