package dev.milestone.lab.trials;

import dev.milestone.core.goal.Figures;
import dev.milestone.lab.run.Estimate;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One plan, built and measured.
 *
 * @param plan its branch counts are not stored
 * @param binary the digest of what it built; empty if it never built
 * @param rejection the cause, and after a colon or on further lines any detail
 * @param time a ratio to stock, as is {@code energy}
 * @param functions by a key of the tuner's choosing
 */
public record Trial(
    ProgramPlan plan,
    String binary,
    @Nullable String rejection,
    Figures figures,
    @Nullable Estimate time,
    @Nullable Estimate energy,
    Map<String, FunctionTime> functions) {
  public Trial {
    functions = Collections.unmodifiableMap(new TreeMap<>(functions));
  }

  public static Trial rejected(ProgramPlan plan, String binary, String rejection) {
    return new Trial(plan, binary, rejection, Figures.UNKNOWN, null, null, Map.of());
  }

  /** The trial of another plan that builds the same binary. */
  public Trial withPlan(ProgramPlan other) {
    return new Trial(other, binary, rejection, figures, time, energy, functions);
  }
}
