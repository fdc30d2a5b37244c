package dev.milestone.lab.tune;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.RecordedModule;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One job of the user's build, and the objects that plans give for it. One thread at a time. */
public abstract sealed class TunedJob implements AutoCloseable permits ClangJob, GccJob {
  private static final int OBJECTS_KEPT = 8;

  private final Map<Plan, Compiled> recent = new LinkedHashMap<>(16, 0.75f, true);

  /** Why no plan can be tried, if so. */
  abstract Optional<String> closure();

  abstract Compiled stock();

  /** The functions that a candidate may have, though stock's object may not. */
  abstract List<String> functions();

  abstract Loops loops(String function);

  /** What the plan's object has inlined into each of its functions alone. */
  abstract Map<String, List<String>> absorbed(Plan plan);

  /** The plan's object. What breaks a limit under it is stock, and so may all be. */
  final Compiled compile(Plan recipes) {
    if (closure().isPresent() || recipes.equals(Plan.STOCK)) {
      return stock();
    }
    Compiled compiled = recent.get(recipes);
    if (compiled == null) {
      compiled = compileAnew(recipes);
      compiled = compiled.digest().equals(stock().digest()) ? stock() : compiled;
      recent.put(recipes, compiled);
      if (recent.size() > OBJECTS_KEPT) {
        recent.remove(recent.keySet().iterator().next());
      }
    }
    return compiled;
  }

  abstract Compiled compileAnew(Plan recipes);

  /** For when plans give other objects than they did. */
  final void forget() {
    recent.clear();
  }

  /** The search for size. At the deadline it ends with the best so far. */
  abstract Plan smallest(Options options, Instant deadline);

  abstract RecordedModule entry(Anchor anchor, Plan plan, long bytes);

  /** For the work that needs the plugin's engine, which is only asked of a build with clang. */
  public final ClangJob inClang() {
    return (ClangJob) this;
  }

  /** Ends the compiler's process, if one is waiting. It starts again if it is needed. */
  @Override
  public void close() {}
}
