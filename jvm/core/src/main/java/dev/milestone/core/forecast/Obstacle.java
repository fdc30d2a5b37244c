package dev.milestone.core.forecast;

import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import java.util.Optional;

/** Settles whether a {@link GoalSearch} can judge a compile at all. */
public final class Obstacle {
  private Obstacle() {}

  /**
   * Why the models cannot judge this compile's time or energy, with the way out.
   *
   * @param knowsTarget whether their labels were measured on its architecture
   */
  public static Optional<String> of(Host host, Options options, boolean knowsTarget) {
    if (!knowsTarget) {
      return Optional.of(
          ("the models of time and energy were not trained for " + host.facts().triple())
              + "; use objective=size, `milestone tune`, or `milestone evolve` on that machine");
    }
    if (host.sizeLevel() > 0) {
      return Optional.of(
          "the models of time and energy were not trained for -Os or -Oz; use -O2 with the same"
              + " objective and budgets, or `milestone tune`");
    }
    return options.scope().compareTo(Options.Scope.FUNCTION) < 0
        ? Optional.of(
            "time and energy are predicted for functions; use objective=size, or leave out scope= and"
                + " preset=")
        : Optional.empty();
  }
}
