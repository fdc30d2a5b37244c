package dev.milestone.lab.speed;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Digest;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.lab.compile.Resident;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.counts.BranchCounts;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.counts.WorkCounts;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import dev.milestone.lab.system.AtomicFile;
import dev.milestone.lab.system.Scratch;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Builds each row again with counters in the files that stock works in, and runs it once, for the
 * model of energy. Rows that share an object share its counting twin.
 */
final class WorkCounter {
  /** A file with a smaller share of stock's work is cold, and has no counters in any row. */
  private static final double WARM = 0.003;

  private final RowBuilder built;
  private final List<Unit> units;
  private final Path folder;
  private final Map<SpeedRow, List<RecordedModule>> entries = new EnumMap<>(SpeedRow.class);
  private final Map<List<String>, Optional<WorkCounts>> runs = new HashMap<>();

  WorkCounter(RowBuilder built) throws IOException {
    this.built = built;
    units = built.project().units();
    folder = Files.createDirectories(built.folder().resolve("counting"));
  }

  /** The joules of the work of each row that lacks them, and can be counted. */
  Map<SpeedRow, Double> count(WorkloadResult result) throws IOException {
    List<SpeedRow> rows =
        result.rows().stream()
            .filter(entry -> entry.making() != null && entry.workJoules() == null)
            .map(Entry::row)
            .filter(row -> row.isKnownPlan(true))
            .toList();
    Map<SpeedRow, Double> joules = new EnumMap<>(SpeedRow.class);
    List<Integer> hot = rows.isEmpty() ? List.of() : hotUnits();
    for (int unit : hot) {
      compile(unit, rows);
    }
    for (SpeedRow row : hot.isEmpty() ? List.<SpeedRow>of() : rows) {
      run(row, hot).ifPresent(counts -> joules.put(row, EnergyModel.joules(counts, 0)));
    }
    return joules;
  }

  private List<Integer> hotUnits() throws IOException {
    List<Integer> all = IntStream.range(0, units.size()).boxed().toList();
    List<Integer> counted = new ArrayList<>();
    for (int unit : all) {
      compile(unit, List.of(SpeedRow.O3));
      if (Files.exists(twin(SpeedRow.O3, unit))) {
        counted.add(unit);
      }
    }
    WorkCounts stock = run(SpeedRow.O3, counted).orElse(new WorkCounts(Map.of()));
    double least = WARM * EnergyModel.joules(stock, 0);
    return all.stream()
        .filter(
            unit ->
                EnergyModel.byFunction(stock, unit).values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum()
                    > least)
        .toList();
  }

  /** One compiler serves all the rows that have its flags. */
  private void compile(int unit, List<SpeedRow> rows) throws IOException {
    Map<List<String>, List<SpeedRow>> byFlags =
        rows.stream().collect(Collectors.groupingBy(RowBuilder::flags));
    for (Map.Entry<List<String>, List<SpeedRow>> alike : byFlags.entrySet()) {
      List<SpeedRow> open = new ArrayList<>();
      for (SpeedRow row : alike.getValue()) {
        if (!Files.exists(twin(row, unit))) {
          open.add(row);
        }
      }
      if (!open.isEmpty()) {
        try (Resident clang = MakeProject.start(units.get(unit), alike.getKey(), folder)) {
          for (SpeedRow row : open) {
            compile(unit, row, clang);
          }
        }
      }
    }
  }

  private void compile(int unit, SpeedRow row, Resident clang) throws IOException {
    Path twin = twin(row, unit);
    if (Files.exists(twin)) {
      return;
    }
    Plan plan = planOf(row, unit);
    Recipe module = plan.module().plus(Recipe.parse(CountingActions.countWork(unit)));
    if (clang.attempt(clang.lower(new Plan(module, plan.functions(), plan.counts())), false)
        instanceof Attempt.Measured) {
      AtomicFile.write(twin, clang.lastObject());
    }
  }

  /** A plan names a source by a relative path, so its name and its object's size find the entry. */
  private Plan planOf(SpeedRow row, int unit) throws IOException {
    if (!entries.containsKey(row)) {
      entries.put(row, read(built.plan(row)));
    }
    String name = units.get(unit).source().getFileName().toString();
    List<RecordedModule> named =
        entries.getOrDefault(row, List.of()).stream()
            .filter(entry -> entry.origin().name().equals(name))
            .toList();
    long bytes = named.isEmpty() ? 0 : ObjectSize.of(object(row, unit)).total();
    return named.stream()
        .filter(entry -> entry.measured() != null && entry.measured().bytes() == bytes)
        .map(RecordedModule::plan)
        .findFirst()
        .orElse(Plan.STOCK);
  }

  private static List<RecordedModule> read(Path plan) throws IOException {
    if (!Files.exists(plan)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(plan)) {
      return files
          .filter(file -> file.toString().endsWith(".json"))
          .flatMap(file -> PlanReader.read(file.toFile(), null).entries().stream())
          .toList();
    }
  }

  private Optional<WorkCounts> run(SpeedRow row, List<Integer> counted) throws IOException {
    List<Path> objects = new ArrayList<>(built.project().objectsIn(built.work(row)));
    List<String> key = new ArrayList<>();
    for (int unit : counted) {
      objects.set(unit, twin(row, unit));
      key.add(objects.get(unit).toString());
    }
    if (!runs.containsKey(key)) {
      runs.put(key, run(objects));
    }
    return runs.getOrDefault(key, Optional.empty());
  }

  private Optional<WorkCounts> run(List<Path> objects) throws IOException {
    try (Scratch counts = Scratch.create()) {
      Subprocess tools =
          Subprocess.in(folder).with(Map.of(BranchCounts.VARIABLE, counts.path().toString()));
      List<String> program = List.of("sh", "-c", built.project().command(RowBuilder.RUN, 0));
      return tools.run(built.project().linkCommand(objects)).status() == 0
              && tools.run(program).status() == 0
          ? Optional.of(WorkCounts.read(counts.path())).filter(work -> work.instructions() > 0)
          : Optional.empty();
    }
  }

  private Path object(SpeedRow row, int unit) {
    return built.work(row).resolve(MakeProject.objectOf(units.get(unit)));
  }

  private Path twin(SpeedRow row, int unit) throws IOException {
    return folder.resolve(unit + "-" + Digest.of(Files.readAllBytes(object(row, unit))) + ".o");
  }
}
