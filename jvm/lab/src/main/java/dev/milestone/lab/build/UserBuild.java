package dev.milestone.lab.build;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.lab.run.Binary;
import dev.milestone.lab.run.Shell;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The user's own build command, run again and again with other objects in it.
 *
 * <pre>{@code
 * try (UserBuild build = UserBuild.open("make", folder, null)) {
 *   Built trial = build.build(Map.of(build.jobs().get(0), variant));
 *   build.install(planFile);
 *   build.keep();
 * }
 * }</pre>
 *
 * Until {@link #keep}, whatever is not stock's is {@linkplain Staleness stale}. One thread at a
 * time.
 */
public final class UserBuild implements AutoCloseable {
  private final String command;
  private final Path folder;
  private final Artifact artifact;
  private final StateFolder state;
  private final Shelf shelf;
  private final FirstBuild first;
  private final Sources sources;
  private final ShelvedBinary stock;
  private final boolean fullLto;

  /** The build from which candidates differ: the first, or the one with full LTO. */
  private final FirstBuild base;

  private final Jobs jobs;
  private Products products;
  private boolean surveyed;
  private boolean remakesAll;
  private @Nullable Installed installed;
  private boolean kept;

  private record Installed(Path plan, boolean fullLto, ShelvedBinary binary) {}

  private UserBuild(
      String command, Path folder, @Nullable Path artifact, StateFolder state, Duration limit)
      throws IOException {
    this.command = command;
    this.folder = folder;
    this.state = state;
    shelf = new Shelf(state.newFolder());
    first = FirstBuild.run(command, folder, state, limit);
    products = first.products();
    this.artifact = Artifact.of(artifact, folder, products);
    sources = new Sources(products, command, folder, first.started());
    stock = shelve(Orders.trial(state, first.orders(), false), first.orders(), Set.of());
    fullLto = products.steps().usesThinLto();
    base = fullLto ? first.withFullLto(command, folder, state) : first;
    products = base.products();
    surveyed = base.links();
    jobs = new Jobs(products, base.orders(), folder);
    new Diagnosis(products.steps()).requireSomethingToTune(command, jobs.all());
  }

  /**
   * Builds stock, and so learns the jobs.
   *
   * @param artifact the linked image whose size counts, absolute or relative to the folder
   */
  public static UserBuild open(String command, Path folder, @Nullable Path artifact)
      throws IOException {
    return open(command, folder, artifact, Toolchain.CLANG);
  }

  /** The same with either compiler. */
  public static UserBuild open(
      String command, Path folder, @Nullable Path artifact, Toolchain toolchain)
      throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new MilestoneException("cannot build in " + folder + ": there is no such folder");
    }
    StateFolder state = StateFolder.lock(folder.toRealPath(), toolchain);
    try {
      return new UserBuild(command, folder.toRealPath(), artifact, state, Shell.NO_LIMIT);
    } catch (IOException | RuntimeException failure) {
      state.close();
      throw failure;
    }
  }

  /**
   * Builds stock anew, after an edit of the sources. The binaries of both builds can take turns.
   * Only this one is to be closed, which ends the other too.
   *
   * @param limit on the time of the build
   */
  public UserBuild afterEdit(Duration limit) throws IOException {
    return new UserBuild(command, folder, artifact.named(), state, limit);
  }

  /** The compiled sources that the build did not generate, by real path, with their functions. */
  public Map<Path, List<String>> definitions() throws IOException {
    Map<Path, Path> compiled = new TreeMap<>();
    for (Step step : first.products().steps().all()) {
      for (Tool compile : step.compiles()) {
        Path source = step.folder().resolve(compile.source()).toRealPath();
        if (sources.has(source)) {
          compiled.put(source, step.objectOf(compile));
        }
      }
    }
    Map<Path, List<String>> symbols = Binutils.functions(List.copyOf(compiled.values()));
    Map<Path, List<String>> definitions = new TreeMap<>();
    compiled.forEach(
        (source, object) -> definitions.put(source, symbols.getOrDefault(object, List.of())));
    return definitions;
  }

  Steps steps() {
    return products.steps();
  }

  /** Sorted by name. A source that is compiled at -O0 is none. */
  public List<Job> jobs() {
    return jobs.all();
  }

  /** A digest of the sources and headers, the flags, the command, the compiler and our engine. */
  public String identity() {
    return sources.identity();
  }

  public Toolchain toolchain() {
    return state.toolchain();
  }

  public Binary stock() {
    return stock;
  }

  /** False if stock overflows a memory region. Its binary then has a size, but cannot run. */
  public boolean stockLinks() {
    return first.links();
  }

  /** Whether stock uses ThinLTO, so that a plan must ask for full LTO. */
  public boolean needsFullLto() {
    return fullLto;
  }

  /** What the user must know to replay a plan in this build. */
  public List<String> remarks() throws IOException {
    return new Diagnosis(products.steps()).remarks(toolchain());
  }

  /** Builds with these variants, and every other job as stock. With none it gives stock. */
  public Built build(Map<Job, Variant> variants) throws IOException {
    if (variants.isEmpty()) {
      return stockLinks()
          ? new Built.Ready(stock)
          : new Built.TooLarge(stock.bytes(), "stock overflows a memory region");
    }
    return run(
        Trial.of(variants, jobs, products, Orders.trial(state, base.orders(), fullLto), fullLto));
  }

  /** Builds everything through the real plugin, as {@code plan=} does for the user. */
  public Built install(Path planFile) throws IOException {
    Path plan = planFile.toAbsolutePath();
    PlanFile contents = PlanReader.read(plan.toFile(), null);
    installed = null;
    Built built = run(Trial.of(contents, products, Orders.replay(state, plan, contents.fullLto())));
    if (built instanceof Built.Ready ready) {
      installed = new Installed(plan, contents.fullLto(), (ShelvedBinary) ready.binary());
    }
    return built;
  }

  /** Leaves the last installed plan built and up to date; stock if there is none. */
  public void keep() throws IOException {
    if (installed == null && !stockLinks()) {
      return;
    }
    (installed == null ? stock : installed.binary()).activate();
    Shell.Result result =
        shell(
            installed == null
                ? Orders.plain(state, first.orders())
                : Orders.replay(state, installed.plan(), installed.fullLto()));
    if (!result.succeeded()) {
      throw new MilestoneException("the last build " + result.account(command));
    }
    kept = true;
  }

  /** Frees the disk that a binary takes. Stock and the installed binary stay. */
  public void release(Binary binary) throws IOException {
    if (binary instanceof ShelvedBinary shelved
        && !shelved.equals(stock)
        && (installed == null || !shelved.equals(installed.binary()))) {
      shelved.release();
    }
  }

  /** Without {@link #keep}, puts stock's programs back. The next build replaces the objects. */
  @Override
  public void close() throws IOException {
    try (state) {
      if (!kept) {
        stock.activate();
      }
    }
  }

  private Built run(Trial trial) throws IOException {
    kept = false;
    sources.requireUnchanged();
    Built built = outcome(trial);
    if (!(built instanceof Built.Ready)) {
      Scratch.remove(trial.orders().folder());
    }
    return built;
  }

  private Built outcome(Trial trial) throws IOException {
    Set<Path> changed = new TreeSet<>(trial.reach().files());
    FileTime started = surveyed ? first.started() : FirstBuild.nextTick(state);
    Staleness.outdate(changed);
    try {
      Shell.Result result = shell(trial.orders());
      if (result.succeeded()
          && !remakesAll
          && (trial.lacksOnlyLinks() || skippedCopy(trial, false) != null)) {
        // A stamp file stands for the link or the copy, and is newer than what it is made from.
        remakesAll = true;
        result = shell(trial.orders());
      }
      sources.requireUnchanged();
      if (products.steps().links().stream()
          .anyMatch(link -> Files.exists(trial.orders().oversized(link)))) {
        return new Built.TooLarge(
            Binutils.bytes(artifact.files(products, trial.orders())), result.transcript());
      } else if (!result.succeeded()) {
        return new Built.Failed(result.account(command));
      }
      trial.requireReceipts(command);
      Path skipped = skippedCopy(trial, true);
      if (skipped != null) {
        throw new MilestoneException(
            "the plan was not applied: `%s` did not copy the new program to %s; make that copy depend on the program"
                .formatted(command, skipped));
      }
      Optional<String> unreplayed = trial.unreplayed();
      if (unreplayed.isPresent()) {
        return new Built.Failed(
            "the plugin did not replay the plan for "
                + unreplayed.get()
                + ":\n"
                + result.transcript());
      }
      if (!surveyed) {
        // No build had got past the link before.
        Products found = Products.survey(products.steps(), folder, started);
        found.parts().putAll(products.parts());
        products = found;
        surveyed = true;
        changed.addAll(products.reach(trial.reach().steps()).files());
      }
      spareStockObjects(changed);
      return new Built.Ready(shelve(trial.orders(), trial.orders(), changed));
    } finally {
      Staleness.outdate(changed);
    }
  }

  /** Our compiler leaves an object fresh only if it has stock's bytes. */
  private void spareStockObjects(Set<Path> changed) throws IOException {
    for (Step step : products.steps().all()) {
      if (!step.isLink()
          && changed.contains(step.output())
          && Files.exists(step.output())
          && !Staleness.isStale(step.output())) {
        changed.removeAll(step.outputs());
      }
    }
  }

  /** A copy that the build left alone, though it comes from a program that is not stock's. */
  private @Nullable Path skippedCopy(Trial trial, boolean onlyExact) throws IOException {
    for (Map.Entry<Path, Products.Copy> each : products.copies().entrySet()) {
      Step link = each.getValue().link();
      if (link != null
          && (each.getValue().exact() || !onlyExact)
          && trial.reach().steps().contains(link)
          && Staleness.isOutdated(each.getKey())
          && !shelf
              .digestOf(link.output())
              .equals(
                  each.getValue().exact()
                      ? shelf.digestOf(each.getKey())
                      : stock.digestOf(link.output()))) {
        return each.getKey();
      }
    }
    return null;
  }

  private Shell.Result shell(Orders orders) throws IOException {
    Map<String, String> environment = new HashMap<>(orders.environment());
    if (remakesAll) {
      environment.putAll(FirstBuild.remakingAll(folder));
    }
    return new Shell(folder).run(command, environment, Shell.NO_LIMIT);
  }

  private ShelvedBinary shelve(Orders orders, Orders built, Set<Path> changed) throws IOException {
    Map<Path, Path> linked = new HashMap<>();
    for (Step link : products.steps().images()) {
      for (Orders source : List.of(first.orders(), built)) {
        if (Files.exists(source.image(link))) {
          linked.put(link.output(), source.image(link));
        }
      }
    }
    return new ShelvedBinary(
        shelf, orders, products, changed, linked, artifact.files(products, built));
  }
}
