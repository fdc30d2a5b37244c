package dev.milestone.core.search;

import dev.milestone.core.plan.Action.Reach;
import dev.milestone.core.plan.Recipe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Functions with the same instructions and size. They only merge if they get the same recipe. */
final class Lookalikes {
  private Lookalikes() {}

  /** Gives each the recipe of the one among its lookalikes that has the fewest bytes. */
  static void unify(Baseline baseline, List<Recipe> recipes, int[] bytes) {
    long[] shapes = new long[recipes.size()];
    Map<Long, Integer> leaders = new HashMap<>();
    for (int function = 0; function < shapes.length; function++) {
      shapes[function] = baseline.shape(function);
      Integer leader = leaders.get(shapes[function]);
      if (leader == null || bytes[function] < bytes[leader]) {
        leaders.put(shapes[function], function);
      }
    }
    for (int function = 0; function < shapes.length; function++) {
      Recipe leading = recipes.get(leaders.getOrDefault(shapes[function], function));
      // Lookalikes may have different callees, so each keeps its own decisions on those.
      Recipe own = recipes.get(function).reaching(Reach.CALL);
      recipes.set(function, leading.reaching(Reach.WHOLE, Reach.LOOP).plus(own));
    }
  }
}
