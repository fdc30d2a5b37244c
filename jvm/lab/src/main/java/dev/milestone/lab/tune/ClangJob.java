package dev.milestone.lab.tune;

import static java.util.Objects.requireNonNull;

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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job that clang or lld compiles, in a process that waits between candidates. */
public final class ClangJob extends TunedJob {
  private static final Options PLAIN = Options.parse("");

  private final Job job;
  private final Objective objective;
  private final Resident host;
  private final @Nullable Limits limits;
  private final Compiled stock;
  private final Supplier<Policy> policy;
  private Map<String, String> counts = Map.of();

  /** Why no plan can be tried, if so. */
  private @Nullable String closure;

  /** Measures stock. The objective is what its entries will name. */
  ClangJob(Job job, Objective objective, Supplier<Policy> policy) {
    this.policy = policy;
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

  @Override
  Optional<String> closure() {
    return Optional.ofNullable(closure);
  }

  Host host() {
    return host;
  }

  @Override
  List<String> functions() {
    return host.outline().functions().stream().map(function -> function.name()).toList();
  }

  @Override
  Compiled stock() {
    return stock;
  }

  @Override
  Loops loops(String function) {
    return limits == null ? Loops.NONE : Loops.of(limits.baseline(), function);
  }

  @Override
  Map<String, List<String>> absorbed(Plan plan) {
    return limits == null ? Map.of() : limits.absorbed(compile(plan).measurement());
  }

  /** Gives the counts that {@code use-profile} stands for from now on. */
  void setCounts(Map<String, String> branchCounts) {
    counts = branchCounts;
    forget();
  }

  @Override
  Compiled compileAnew(Plan recipes) {
    boolean isProfiled = recipes.module().actions().contains(CountingActions.USE_PROFILE);
    Limits.Verdict verdict =
        requireNonNull(limits).judge(isProfiled ? recipes.withCounts(counts) : recipes);
    return verdict.plan().equals(Plan.STOCK)
        ? stock
        : new Compiled(this, verdict.plan(), verdict.object(), host.lastObject());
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

  /** It is the plugin's own. */
  @Override
  Plan smallest(Options options, Instant deadline) {
    host.refuseAfter(deadline);
    try {
      return limits == null
          ? Plan.STOCK
          : policy.get().search(new SizeScorer(host, options), options).plan();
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

  @Override
  RecordedModule entry(Anchor anchor, Plan plan, long bytes) {
    return host.entry(
        anchor.seenFrom(job.folder().toFile()),
        objective,
        plan,
        bytes,
        stock.measurement().bytes());
  }

  @Override
  public void close() {
    host.close();
  }
}
