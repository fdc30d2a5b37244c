package dev.milestone.plugin;

import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.host.Base;
import dev.milestone.core.host.Host;
import dev.milestone.core.options.Options;
import dev.milestone.core.outside.ModelFile;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.recording.CompileFlags;
import dev.milestone.core.recording.Match;
import dev.milestone.core.recording.Origin;
import dev.milestone.core.recording.PlanFolder;
import dev.milestone.core.recording.PlanSource;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.core.recording.Seal;
import dev.milestone.llvm.host.Fingerprints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One compile's dealings with {@code plan=} and {@code record=}. Either may be absent. */
final class Recordings {
  private final Fingerprints code;
  private final Options options;
  private final Seal seal;
  private final @Nullable PlanSource source;
  private final @Nullable Origin origin;
  private final @Nullable PlanFolder folder;

  /** The IR that opt reads no longer shows the flags that it was made with. */
  private final boolean anyFlags;

  /** Of the user's own models; empty if the options name none. */
  private final String models;

  private List<RecordedModule> candidates = List.of();

  Recordings(Host host, Fingerprints code, Options options) {
    this.code = code;
    this.options = options;
    CompileFlags flags = CompileFlags.of(host);
    seal = new Seal(host, code, flags, options);
    source = options.plan() == null ? null : new PlanSource(options.plan());
    origin = source == null ? null : flags.origin(source.anchor());
    folder = options.record() == null ? null : new PlanFolder(options.record(), flags);
    models = options.hasOutsideModels() ? ModelFile.digests(options) : "";
    anyFlags = !host.facts().isClang() && !host.facts().isLinker();
  }

  /** An entry that was measured on exactly this compile. */
  @Nullable RecordedModule sealed() {
    if (source == null || origin == null) {
      return null;
    }
    candidates = source.own(origin);
    // While a source has an entry of its own, an older one under another path must not win.
    if (candidates.isEmpty()) {
      candidates = source.candidates(origin, anyFlags);
    }
    for (RecordedModule entry : candidates) {
      if (seal.holds(entry)) {
        return entry;
      }
      if (entry.origin().isSame(origin)) {
        break;
      }
    }
    return null;
  }

  /** Of the entries that {@link #sealed} turned down, the one that fits best, if any fits. */
  @Nullable Match closest() {
    if (source == null || origin == null || candidates.isEmpty()) {
      return null;
    }
    Match best = Match.best(candidates, origin, code.functions());
    // The source may have been recorded since under other macros or debug flags.
    return best != null && !best.changed().isEmpty() && best.entry().origin().isSame(origin)
        ? Match.best(source.candidates(origin, anyFlags), origin, code.functions())
        : best;
  }

  /** After {@link #sealed}: whether the plan says that a compile without an entry is stock. */
  boolean leavesOthersStock() {
    return source != null && source.leavesOthersStock();
  }

  /** After {@link #sealed}: whether the plan's file has this source, be it under other flags. */
  boolean namesSource() {
    return source != null && origin != null && source.names(origin);
  }

  /** An explicit objective, budget or model ignores an entry that was chosen for another. */
  boolean suits(RecordedModule entry) {
    if (!models.isEmpty() && !models.equals(entry.models())) {
      return false;
    }
    if (options.objective() != null
        && !options.objective().toString().equals(entry.objective().toString())) {
      return false;
    }
    Goal asked = new Goal(entry.objective(), options.budgets());
    return leavesOthersStock()
        || asked.budgets().isEmpty()
        || Budget.options(entry.budgets())
            .equals(asked.isSizeAlone() ? "" : Budget.options(asked.budgets()));
  }

  /** A search for size alone gives the same plan under any budget, so it records none. */
  void save(Goal goal, Base base, Plan plan, long bytes, long stockBytes) {
    if (folder != null) {
      RecordedModule entry =
          seal.entry(
                  folder.origin(),
                  goal.objective(),
                  base.under(plan),
                  bytes,
                  base.stockBytes(stockBytes))
              .withModels(models);
      folder.save(goal.isSizeAlone() ? entry : entry.withBudgets(goal.budgets()));
    }
  }

  void save(RecordedModule entry) {
    if (folder != null) {
      folder.save(entry);
    }
  }

  void forget() {
    if (folder != null) {
      folder.forget();
    }
  }
}
