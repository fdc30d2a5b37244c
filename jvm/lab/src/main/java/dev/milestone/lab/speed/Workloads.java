package dev.milestone.lab.speed;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Project;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.format.VersionedJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workloads of the speed benchmark, as kernels.json and workloads.json list them. */
public record Workloads(List<SpeedWorkload> all) {
  /** The drivers' first argument: the input that is tuned on, and one that is not. */
  private static final List<String> SEEDS = List.of("1", "2");

  record KernelList(List<Family> families) {
    KernelList {
      families = List.copyOf(families);
    }
  }

  record Family(Split split, List<String> kernels) {
    Family {
      Objects.requireNonNull(split);
      if (!kernels.stream().allMatch(name -> name.matches("\\w[\\w-]*"))) {
        throw new IllegalArgumentException("a kernel's name is also that of a folder");
      }
    }
  }

  /** For each loop of TSVC, {@code tsvc} gives how often it is repeated. */
  private record ProgramList(List<Driver> programs, Map<String, Integer> tsvc) {}

  /**
   * The speed driver of a project of the corpus.
   *
   * @param units those that it needs, if not all
   * @param inputs files that it reads, relative to the project's root
   */
  private record Driver(
      String project, String driver, @Nullable List<String> units, @Nullable List<String> inputs) {}

  /** The installed workloads, with the kernels of another folder if one is given. */
  public static Workloads of(Installation installation, @Nullable Path kernels) {
    Path manifest = installation.corpusManifest().toAbsolutePath();
    Path kernelFolder =
        (kernels == null ? manifest.resolveSibling("../kernels") : kernels.toAbsolutePath())
            .normalize();
    List<SpeedWorkload> all = new ArrayList<>();
    for (Family family :
        VersionedJson.read(kernelFolder.resolve("kernels.json"), KernelList.class).families()) {
      family.kernels().forEach(name -> all.add(kernel(kernelFolder, name, family.split())));
    }
    Corpus corpus = Corpus.open(manifest);
    Corpus timedOnly = Corpus.open(manifest.resolveSibling("speed-manifest.json"));
    Path drivers = manifest.resolveSibling("speed");
    ProgramList list = VersionedJson.read(drivers.resolve("workloads.json"), ProgramList.class);
    for (Driver driver : list.programs()) {
      boolean isTimedOnly =
          timedOnly.projects().stream().anyMatch(other -> other.name().equals(driver.project()));
      all.add(program(isTimedOnly ? timedOnly : corpus, drivers, driver));
    }
    Path harness = manifest.resolveSibling("tsvc");
    list.tsvc()
        .forEach(
            (loop, repeats) ->
                all.add(
                    new SpeedWorkload(
                        loop, Group.TSVC, Split.TEST, new TsvcLoop(loop, repeats, harness))));
    if (all.stream().map(SpeedWorkload::name).distinct().count() < all.size()) {
      throw new MilestoneException(
          kernelFolder.resolve("kernels.json")
              + " lists a name twice, or that of a program or a loop of TSVC; rename the kernel");
    }
    return new Workloads(List.copyOf(all));
  }

  /** Those that every list admits. An empty list admits all, and names keep their order. */
  public List<SpeedWorkload> select(List<String> names, List<Group> groups, List<Split> splits) {
    List<SpeedWorkload> chosen =
        (names.isEmpty() ? all.stream() : names.stream().distinct().map(this::named))
            .filter(workload -> groups.isEmpty() || groups.contains(workload.group()))
            .filter(workload -> splits.isEmpty() || splits.contains(workload.split()))
            .toList();
    if (chosen.isEmpty()) {
      throw new MilestoneException(
          "no workload fits --workloads, --group and --split at once; leave one of them out");
    }
    return chosen;
  }

  private SpeedWorkload named(String name) {
    return all.stream()
        .filter(workload -> workload.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new MilestoneException(
                    "there is no workload named %s; there are %s"
                        .formatted(name, all.stream().map(SpeedWorkload::name).toList())));
  }

  private static SpeedWorkload kernel(Path folder, String name, Split split) {
    Path source = folder.resolve(name + ".c");
    Unit unit = new Unit(name, split, Target.X86_64, Language.C, name, source, List.of());
    MakeProject project = new MakeProject(List.of(unit), List.of(List.of()));
    return new SpeedWorkload(name, Group.KERNELS, split, unused -> project);
  }

  private static SpeedWorkload program(Corpus corpus, Path drivers, Driver driver) {
    Project project = corpus.project(driver.project());
    return new SpeedWorkload(
        project.name(),
        Group.PROGRAMS,
        project.split(),
        unused -> withDriver(corpus, project, drivers.resolve(driver.driver()), driver));
  }

  private static MakeProject withDriver(
      Corpus corpus, Project project, Path source, Driver driver) {
    Path root = corpus.root(project);
    List<Unit> units = new ArrayList<>(corpus.units(project, Target.X86_64));
    List<String> flags = new ArrayList<>(units.get(0).flags());
    List<String> needed = driver.units();
    units.removeIf(unit -> needed != null && !needed.contains(unit.name()));
    flags.add("-I" + root);
    if (project.language() == Language.C) {
      flags.add("-std=gnu11"); // The library may be in an older dialect than the driver.
    }
    units.add(
        new Unit(
            project.name(),
            project.split(),
            Target.X86_64,
            project.language(),
            "driver",
            source,
            flags));
    List<String> files =
        Objects.requireNonNullElse(driver.inputs(), List.<String>of()).stream()
            .map(file -> root.resolve(file).normalize().toString())
            .toList();
    return new MakeProject(
        units,
        SEEDS.stream()
            .map(seed -> Stream.concat(Stream.of(seed), files.stream()).toList())
            .toList());
  }
}
