package dev.milestone.lab.tune;

import dev.milestone.core.goal.Objective;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Host;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.StockRule;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.Policy;
import dev.milestone.inference.forecast.Adviser;
import dev.milestone.lab.build.Job;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.compile.Remembering;
import dev.milestone.lab.compile.Resident;
import dev.milestone.lab.compile.Sweep;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One job of the user's build, and the objects that plans give for it. One thread at a time. */
public final class TunedJob implements AutoCloseable {
  private static final int OBJECTS_KEPT = 8;
  private static final Options PLAIN = Options.parse("");

  private final Job job;
  private final Objective objective;
  private final Resident host;
  private final @Nullable Limits limits;
  private final Compiled stock;
  private final Map<Plan, Compiled> recent = new LinkedHashMap<>(16, 0.75f, true);
  private Map<String, String> counts = Map.of();

  /** Why no plan can be tried, if so. */
  private @Nullable String closure;

  /** Measures stock. The objective is what its entries will name. */
  TunedJob(Job job, Objective objective) {
    this.job = job;
    this.objective = objective;
    host =
        new Resident(
            () -> Compilation.start(job.command(), job.isLink(), job.folder(), job.environment()));
    closure = StockRule.reason(host).orElse(null);
    Limits measured = null;
    try {
      measured = closure == null ? new Limits(host, PLAIN) : null;
    } catch (Unmeasurable unmeasurable) {
      closure = unmeasurable.getMessage();
    }
    limits = measured;
    Measurement nothing = new Measurement(0, 0, 0, 0, Set.of(), Map.of(), List.of());
    stock =
        measured == null
            ? new Compiled(this, Plan.STOCK, nothing, new byte[0])
            : new Compiled(this, Plan.STOCK, measured.stock(), host.lastObject());
  }

  Optional<String> closure() {
    return Optional.ofNullable(closure);
  }

  Host host() {
    return host;
  }

  Compiled stock() {
    return stock;
  }

  Loops loops(String function) {
    return limits == null ? Loops.NONE : Loops.of(limits.baseline(), function);
  }

  /** What the plan's object has inlined into each of its functions alone. */
  Map<String, List<String>> absorbed(Plan plan) {
    return limits == null ? Map.of() : limits.absorbed(compile(plan).measurement());
  }

  /** Gives the counts that {@code use-profile} stands for from now on. */
  void setCounts(Map<String, String> branchCounts) {
    counts = branchCounts;
    recent.clear();
  }

  /** The plan's object. Functions that break a limit under it are stock, and so may all be. */
  Compiled compile(Plan recipes) {
    if (limits == null || recipes.equals(Plan.STOCK)) {
      return stock;
    }
    Compiled compiled = recent.get(recipes);
    if (compiled == null) {
      boolean isProfiled = recipes.module().actions().contains(CountingActions.USE_PROFILE);
      Limits.Verdict verdict = limits.judge(isProfiled ? recipes.withCounts(counts) : recipes);
      compiled =
          verdict.plan().equals(Plan.STOCK)
              ? stock
              : new Compiled(this, verdict.plan(), verdict.object(), host.lastObject());
      compiled = compiled.digest().equals(stock.digest()) ? stock : compiled;
      recent.put(recipes, compiled);
      if (recent.size() > OBJECTS_KEPT) {
        recent.remove(recent.keySet().iterator().next());
      }
    }
    return compiled;
  }

  /** The plan's object with counters in it, which no limit applies to. Stock's if there is none. */
  Compiled counting(Plan recipes, String action) {
    if (limits == null) {
      return stock;
    }
    Plan plan = compile(recipes).plan();
    plan = new Plan(plan.module().plus(Recipe.parse(action)), plan.functions(), plan.counts());
    return host.attempt(host.lower(plan), false) instanceof Attempt.Measured measured
        ? new Compiled(this, plan, measured.measurement(), host.lastObject())
        : stock;
  }

  /** The plugin's own search for size. At the deadline it ends with the best so far. */
  Plan smallest(Policy policy, Options options, Instant deadline) {
    host.refuseAfter(deadline);
    try {
      return limits == null
          ? Plan.STOCK
          : policy.search(new SizeScorer(host, options), options).plan();
    } catch (Unmeasurable unmeasurable) {
      return Plan.STOCK;
    } finally {
      host.refuseAfter(Instant.MAX);
    }
  }

  /** The models' choices for this job. Empty if they cannot judge it. */
  public Optional<Sweep> sweep(Adviser adviser) {
    return limits == null ? Optional.empty() : Sweep.of(host, adviser);
  }

  /** The object that a sweep made of a plan, which is not compiled again. */
  public Compiled adopt(Plan plan, Remembering.Product product) {
    Compiled compiled = new Compiled(this, plan, product.measurement(), product.object());
    return compiled.digest().equals(stock.digest()) ? stock : compiled;
  }

  RecordedModule entry(Anchor anchor, Plan plan, long bytes) {
    return host.entry(
        anchor.seenFrom(job.folder().toFile()),
        objective,
        plan,
        bytes,
        stock.measurement().bytes());
  }

  /** Ends the compiler's process. It starts again if it is needed. */
  @Override
  public void close() {
    host.close();
  }
}
