package dev.milestone.lab.speed;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.format.Page;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.run.Meter;
import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import dev.milestone.lab.speed.WorkloadResult.Making;
import dev.milestone.lab.system.AtomicFile;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A campaign in a folder. Each row is stored as soon as it is built, so a campaign resumes, and
 * each workload is locked while it is worked on, so several processes can share the work.
 *
 * @param selection to which stock and its control are added
 * @param again whether to discard what the folder has of those rows, and to time all anew
 * @param energyCommand prints a meter's reading; without it RAPL is read, or energy is modelled
 */
public record SpeedBenchmark(
    Path folder,
    Selection selection,
    int trials,
    long seed,
    int rounds,
    boolean again,
    @Nullable String energyCommand) {
  private static final String RESULT = "result.json";

  public SpeedBenchmark {
    folder = folder.toAbsolutePath().normalize();
    if (trials < 1 || rounds < 2) {
      throw new MilestoneException("--trials must be 1 or more, and --rounds 2 or more");
    }
  }

  /** What the folder holds, whichever process measured it. */
  public SpeedReport report() throws IOException {
    List<WorkloadResult> results = stored();
    if (results.isEmpty()) {
      throw new MilestoneException(
          folder + " holds no results; give the --folder of a run of `milestone bench speed`");
    }
    return SpeedReport.of(results);
  }

  public void run(List<SpeedWorkload> workloads, Consumer<String> progress) throws IOException {
    stored().stream()
        .filter(stored -> workloads.stream().anyMatch(each -> each.group() == stored.group()))
        .forEach(this::requireSameSearch);
    for (SpeedWorkload workload : workloads) {
      Path own = Files.createDirectories(folder.resolve(workload.name()));
      try (FileChannel lock = FileChannel.open(own.resolve("lock"), CREATE, WRITE)) {
        if (lock.tryLock() == null) {
          progress.accept(workload.name() + ": left to the process that is at work on it");
        } else {
          measure(workload, own, line -> progress.accept(workload.name() + ", " + line));
        }
      }
    }
  }

  private void measure(SpeedWorkload workload, Path own, Consumer<String> progress)
      throws IOException {
    WorkloadResult result = resume(workload, own);
    MakeProject project = workload.sources().prepare(own.resolve("sources"));
    RowBuilder builder = new RowBuilder(project, own, selection, trials, seed);
    Race race = new Race(builder, meter());
    List<SpeedRow> swept = new ArrayList<>();
    for (SpeedRow row : missing(workload, result)) {
      if (row.kind() == SpeedRow.Kind.SWEEP) {
        swept.add(row);
      } else {
        result = add(build(row, builder, race), result, own, progress);
      }
      if (result.entry(SpeedRow.O3).filter(Entry::works).isEmpty()) {
        return;
      }
    }
    for (Entry entry : new SweepBuilder(builder).build(swept)) {
      result = add(race.check(entry), result, own, progress);
    }
    if (again || result.rows().stream().anyMatch(entry -> entry.works() && !entry.isTimed())) {
      result = store(result.withRows(race.run(result.rows(), rounds)), own);
      progress.accept("timed: " + SpeedTables.line(result));
    }
    result = store(withTunedObjects(result, builder), own);
    if (result.needsCounts()) {
      for (Map.Entry<SpeedRow, Double> work : new WorkCounter(builder).count(result).entrySet()) {
        result = result.with(result.entry(work.getKey()).orElseThrow().counted(work.getValue()));
      }
      store(result, own);
    }
  }

  /** An earlier release kept neither the objects nor the cost that the plugin is compared with. */
  private List<SpeedRow> missing(SpeedWorkload workload, WorkloadResult result) {
    List<SpeedRow> wanted =
        Arrays.stream(SpeedRow.values())
            .filter(row -> row == SpeedRow.O3 || row == SpeedRow.CONTROL || isChosen(row, workload))
            .toList();
    boolean compares = wanted.stream().anyMatch(SpeedRow::needsModels);
    return wanted.stream()
        .filter(
            row ->
                result
                    .entry(row)
                    .filter(Entry::works)
                    .filter(
                        entry ->
                            !compares
                                || row.kind() != SpeedRow.Kind.CLANG
                                || entry.making() != null)
                    .isEmpty())
        .toList();
  }

  /** A search of an earlier release is not repeated, since it left its winner built. */
  private static WorkloadResult withTunedObjects(WorkloadResult result, RowBuilder builder)
      throws IOException {
    Entry tuned = result.timed(SpeedRow.TUNED).filter(entry -> entry.making() == null).orElse(null);
    return tuned != null
            && builder.project().objectsIn(builder.work(tuned.row())).stream()
                .allMatch(Files::exists)
        ? result.with(tuned.made(new Making(builder.objectBytes(tuned.row()), null, 0)))
        : result;
  }

  private @Nullable Meter meter() {
    try {
      return Meter.find(Path.of("").toAbsolutePath(), energyCommand, RunSettings.systemPowercap())
          .orElse(null);
    } catch (IOException unreadable) {
      // The tables then say that energy is modelled.
      return null;
    }
  }

  private static Entry build(SpeedRow row, RowBuilder builder, Race race) throws IOException {
    try {
      return race.check(builder.build(row));
    } catch (MilestoneException failure) {
      return Entry.failed(row, String.valueOf(failure.getMessage()));
    }
  }

  private static WorkloadResult add(
      Entry entry, WorkloadResult result, Path own, Consumer<String> progress) throws IOException {
    WorkloadResult stored = store(result.with(entry), own);
    progress.accept(
        entry.row()
            + ": "
            + (entry.works() ? Page.format("%.0f s", entry.seconds()) : entry.failure()));
    return stored;
  }

  private boolean isChosen(SpeedRow row, SpeedWorkload workload) {
    return selection.has(row, workload.group());
  }

  private WorkloadResult resume(SpeedWorkload workload, Path own) throws IOException {
    List<Entry> entries = List.of();
    if (Files.exists(own.resolve(RESULT))) {
      WorkloadResult stored = VersionedJson.read(own.resolve(RESULT), WorkloadResult.class);
      requireSameSearch(stored);
      entries = stored.rows();
    }
    WorkloadResult result =
        new WorkloadResult(
            workload.name(), workload.group(), workload.split(), trials, seed, entries);
    if (again) {
      result = store(result.without(row -> isChosen(row, workload)), own);
      for (SpeedRow row : SpeedRow.values()) {
        if (isChosen(row, workload)) {
          Scratch.remove(own.resolve(row.folder()));
          if (row.isProfiled()) {
            Scratch.remove(own.resolve(RowBuilder.PROFILE));
          }
        }
      }
    }
    return result;
  }

  /** A mean over searches of different lengths would describe none of them. */
  private void requireSameSearch(WorkloadResult stored) {
    if (stored.hasSearch() && (stored.trials() != trials || stored.seed() != seed)) {
      throw new MilestoneException(
          "%s was measured with --trials %d --seed %d; give the same, or another --folder"
              .formatted(folder.resolve(stored.name()), stored.trials(), stored.seed()));
    }
  }

  private List<WorkloadResult> stored() throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> workloads = Files.list(folder)) {
      return workloads
          .map(own -> own.resolve(RESULT))
          .filter(Files::exists)
          .sorted()
          .map(file -> VersionedJson.read(file, WorkloadResult.class))
          .toList();
    }
  }

  private static WorkloadResult store(WorkloadResult result, Path own) throws IOException {
    AtomicFile.write(own.resolve(RESULT), VersionedJson.of(result));
    return result;
  }
}
