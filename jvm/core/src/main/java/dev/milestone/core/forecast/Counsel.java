package dev.milestone.core.forecast;

import dev.milestone.core.plan.Recipe;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The models behind a {@link GoalSearch}. */
public interface Counsel {
  /** The recipes that have forecasts. Stock is not among them. */
  List<Recipe> book();

  /** Null if no recipe helps real programs as a whole. */
  @Nullable Usual usual();

  /** The standard deviations by which a forecast must beat stock. */
  double caution();

  /** The caution that served one scorer best on validation. */
  double caution(String scorer);

  /** The name of the scorer that did best on validation. */
  String scorer();

  /** Whether IR2Score needs states that hold IR2Vec's weights. */
  default boolean readsIr2Vec() {
    return false;
  }

  /** Any scorer but GNNPP, whose forecasts are the {@link Advice}. */
  Scorer scorer(String name);

  /** An advice for each function, in order. */
  List<Advice> advise(List<Situation> situations);
}
