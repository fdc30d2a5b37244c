package dev.milestone.core.host;

import dev.milestone.core.measure.Reference;
import dev.milestone.core.plan.Plan;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What annotations have settled before a search starts. It lies under every plan of that search,
 * which therefore takes the base's object for stock's.
 *
 * @param bytes of the object that the plan alone gives
 * @param held the functions whose code no candidate may change
 * @param stock the real stock, with the stack that the base and a candidate may add to it together
 */
public record Base(Plan plan, long bytes, Set<String> held, @Nullable Reference stock) {
  /** That of a module without annotations. */
  public static final Base NONE = new Base(Plan.STOCK, 0, Set.of(), null);

  /** The whole plan, given a search's. */
  public Plan under(Plan searched) {
    return stock == null ? searched : plan.plus(searched);
  }

  /** The bytes of the real stock, given those that a search takes for them. */
  public long stockBytes(long seen) {
    return stock == null ? seen : stock.object().bytes();
  }
}
