package dev.milestone.lab.tune;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.Installation;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.inference.Policy;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.build.Job;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.build.Variant;
import dev.milestone.lab.system.Parallel;
import dev.milestone.lab.trials.ProgramPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns plans into builds of the user's program, and into plan files. */
public final class Workshop implements AutoCloseable {
  private static final long COMPILER_BYTES = 200_000_000;

  private final UserBuild build;
  private final Objective objective;
  private final Map<String, Job> jobs = new LinkedHashMap<>();
  private final Map<String, TunedJob> opened = new ConcurrentHashMap<>();
  private final Set<String> resident = ConcurrentHashMap.newKeySet();

  private @Nullable Policy policy;

  /** The objective is what the entries of plan files will name. */
  public Workshop(UserBuild build, Objective objective) {
    this.build = build;
    this.objective = objective;
    build.jobs().forEach(job -> jobs.put(job.name(), job));
  }

  UserBuild user() {
    return build;
  }

  boolean usesGcc() {
    return build.toolchain().isGcc();
  }

  /** The policy for size, which is loaded when a job first asks. */
  private synchronized Policy policy() {
    if (policy == null) {
      policy = Policy.load(Installation.current().models());
    }
    return policy;
  }

  public Set<String> names() {
    return jobs.keySet();
  }

  TunedJob job(String name) {
    TunedJob job = opened.get(name);
    if (job == null) {
      Job source = requireNonNull(jobs.get(name));
      job =
          usesGcc() ? new GccJob(source, objective) : new ClangJob(source, objective, this::policy);
      opened.put(name, job);
    }
    return job;
  }

  /** The jobs that were looked into so far. */
  Map<String, TunedJob> opened() {
    return new TreeMap<>(opened);
  }

  /** A sentence for each reason why some of those take no recipe. */
  List<String> closures() {
    Map<String, List<String>> closed = new TreeMap<>();
    opened()
        .forEach(
            (name, job) ->
                job.closure()
                    .ifPresent(
                        reason ->
                            closed.computeIfAbsent(reason, none -> new ArrayList<>()).add(name)));
    return closed.entrySet().stream()
        .map(each -> String.join(", ", each.getValue()) + " stayed stock: " + each.getKey() + ".")
        .toList();
  }

  /** These jobs' compilers keep waiting between candidates, the first ones if memory is short. */
  void keepResident(List<String> names) {
    // The heap may grow to half of the machine's memory, and they get half as much.
    names.stream()
        .limit(Runtime.getRuntime().maxMemory() / 2 / COMPILER_BYTES)
        .forEach(resident::add);
  }

  /** Works on the jobs side by side. */
  public <T> Map<String, T> forEach(
      Collection<String> names, BiFunction<String, TunedJob, T> work) {
    return forEach(names, () -> true, work);
  }

  /** The same, leaving out the jobs whose turn comes when the condition no longer holds. */
  <T> Map<String, T> forEach(
      Collection<String> names, BooleanSupplier goesOn, BiFunction<String, TunedJob, T> work) {
    Map<String, T> results = new ConcurrentHashMap<>();
    Parallel.forEach(
        Runtime.getRuntime().availableProcessors(),
        List.copyOf(names),
        name -> {
          if (!goesOn.getAsBoolean()) {
            return;
          }
          TunedJob job = job(name);
          try {
            results.put(name, work.apply(name, job));
          } finally {
            if (!resident.contains(name)) {
              job.close();
            }
          }
        });
    return new TreeMap<>(results);
  }

  /** The objects that are not stock's. */
  Map<String, Compiled> compile(ProgramPlan plan) {
    return withoutStock(
        forEach(plan.modules().keySet(), (name, job) -> job.compile(plan.of(name))));
  }

  private Map<String, Compiled> withoutStock(Map<String, Compiled> objects) {
    objects.values().removeIf(Compiled::isStock);
    return objects;
  }

  public Built build(Map<String, Compiled> objects) throws IOException {
    Map<Job, Variant> variants = new HashMap<>();
    objects.forEach((name, object) -> variants.put(jobs.get(name), object));
    return build.build(variants);
  }

  /** Builds the plan with counters in these jobs, each tagged with its index. */
  Built buildCounting(ProgramPlan plan, List<String> counted, IntFunction<String> action)
      throws IOException {
    Map<String, Compiled> objects = compile(plan);
    objects.putAll(
        forEach(
            counted,
            (name, job) ->
                job.inClang().counting(plan.of(name), action.apply(counted.indexOf(name)))));
    return build(withoutStock(objects));
  }

  /** Writes the file that {@code plan=} replays. */
  void write(ProgramPlan plan, Path file) throws IOException {
    write(compile(plan), file);
  }

  /** The same for objects that are not stock's. */
  public void write(Map<String, Compiled> objects, Path file) throws IOException {
    Anchor anchor = new Anchor(file.toAbsolutePath().resolveSibling(".").toFile());
    List<RecordedModule> entries =
        objects.values().stream().map(object -> object.entry(anchor)).toList();
    new PlanFile(
            entries, true, build.needsFullLto() && !entries.isEmpty(), build.toolchain().inPlans())
        .write(file.toAbsolutePath().toFile());
  }

  @Override
  public synchronized void close() {
    opened.values().forEach(TunedJob::close);
    if (policy != null) {
      policy.close();
    }
  }
}
