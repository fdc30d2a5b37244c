package dev.milestone.core.forecast;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.search.Outcome;
import dev.milestone.core.search.Unmeasurable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The plan for a goal. Its bytes are measured, and its time and energy are predicted ratios to
 * stock.
 *
 * @param heat the module's expected work under stock, to weigh it against other modules
 * @param offers by function, those that the plan takes
 */
public record Choice(
    Plan plan,
    long bytes,
    long stockBytes,
    Forecast time,
    Forecast energy,
    double heat,
    Map<String, Offer> offers) {
  /** Whether the plan misses the budget, or is not predicted to keep it by so many deviations. */
  public boolean doubts(Budget budget, double caution) {
    if (budget.quantity() == Quantity.SIZE) {
      return budget.isMissedBy(bytes, stockBytes);
    }
    // A module that its profile never entered spends neither time nor energy.
    return heat > 0
        && (budget.quantity() == Quantity.TIME ? time : energy).bound(caution) > budget.amount();
  }

  /**
   * What replaces a choice that misses its budget of size, if that is smaller. The search for size
   * has many more actions, and recipes for the module too.
   */
  public @Nullable Outcome givesWayTo(Outcome.Source forSize, Goal goal) throws Unmeasurable {
    Outcome smallest = missesSize(goal) ? forSize.search() : null;
    return smallest != null && smallest.score().bytes() < bytes ? smallest : null;
  }

  public boolean missesSize(Goal goal) {
    Budget size = goal.budget(Quantity.SIZE);
    return size != null && size.isMissedBy(bytes, stockBytes);
  }
}
