package dev.milestone.lab.learn;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.database.Format;
import dev.milestone.lab.run.EnergySource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The labelled functions in the database (RLDBG), as the trainers read them. It may be read while
 * other processes measure.
 *
 * <pre>{@code
 * try (SpecimenStore store = SpecimenStore.open(Path.of("milestone.db"))) {
 *   List<Specimen> train = store.read(Split.TRAIN);
 * }
 * }</pre>
 */
public final class SpecimenStore implements AutoCloseable {
  private final Path file;
  private final Database database;

  private SpecimenStore(Path file, boolean create) {
    this.file = file;
    database = Database.open(file, create, Format.SPECIMENS);
  }

  public static SpecimenStore open(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new MilestoneException(file + " is not a file; `milestone evolve` makes the database");
    }
    return new SpecimenStore(file, false);
  }

  public static SpecimenStore openOrCreate(Path file) {
    return new SpecimenStore(file, true);
  }

  /** What is stored of one workload, and the way to add to it. */
  public Dossier dossier(String workload) {
    return new Dossier(database, workload);
  }

  public Ledger ledger() {
    return new Ledger(database);
  }

  Database database() {
    return database;
  }

  List<String> workloads() {
    return database.query("SELECT name FROM workloads ORDER BY name", row -> row.getString(1));
  }

  /** The names of the workloads of a kind that have been surveyed, in order. */
  public List<String> workloads(Specimen.Kind kind) {
    return database.query(
        "SELECT name FROM workloads WHERE kind = ? ORDER BY name",
        row -> row.getString(1),
        kind.name());
  }

  /**
   * Those of these splits that have a label, by workload, file and name. A label has no candidate
   * if that was stored under another version of the features.
   */
  public List<Specimen> read(Split... splits) {
    return readUpTo(Integer.MAX_VALUE, splits);
  }

  /** The same with only the labels of this round and those before it. */
  public List<Specimen> readUpTo(int round, Split... splits) {
    List<Specimen> specimens = new ArrayList<>();
    for (String workload : workloads()) {
      Dossier dossier = dossier(workload);
      for (Subject subject : dossier.subjects()) {
        Map<Recipe, Label> labels =
            List.of(splits).contains(subject.split()) ? dossier.labels(subject, round) : Map.of();
        if (!labels.isEmpty()) {
          specimens.add(dossier.specimen(subject, labels).orElseThrow(() -> stale(workload)));
        }
      }
    }
    return specimens;
  }

  /** The times of whole programs that have a function in one of these splits. */
  public List<WholeLabel> wholes(Split... splits) {
    return database
        .query(
            "SELECT * FROM wholes ORDER BY workload, recipe",
            row ->
                new WholeLabel(
                    row.getString("workload"),
                    Recipe.parse(row.getString("recipe")),
                    row.getDouble("time"),
                    row.getDouble("time_error")))
        .stream()
        .filter(
            whole ->
                dossier(whole.workload()).subjects().stream()
                    .anyMatch(subject -> List.of(splits).contains(subject.split())))
        .toList();
  }

  /** Where the stored labels of energy came from. */
  public List<EnergySource> energySources() {
    return database.query(
        "SELECT DISTINCT energy FROM workloads WHERE energy IS NOT NULL ORDER BY energy",
        row -> EnergySource.valueOf(row.getString(1)));
  }

  /** Whether there are labels of energy, and a meter gave them all. */
  public boolean isEnergyMeasured() {
    List<EnergySource> sources = energySources();
    return !sources.isEmpty() && sources.stream().allMatch(EnergySource::isMeasured);
  }

  private MilestoneException stale(String workload) {
    return new MilestoneException(
        "%s lacks the graphs or current features of %s; run `milestone evolve --database %s --refresh stock`"
            .formatted(file, workload, file));
  }

  @Override
  public void close() {
    database.close();
  }
}
