package dev.milestone.lab.learn;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.GraphFunction;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.run.EnergySource;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One workload in the database: its functions, their graphs and states, and their labels. */
public final class Dossier {
  private static final String MODULE = "(SELECT id FROM modules WHERE workload = ? AND name = ?)";
  private static final String SPECIMEN =
      "(SELECT id FROM specimens WHERE module = " + MODULE + " AND function = ?)";

  /**
   * What a survey settles for the whole workload.
   *
   * @param digest of its sources
   * @param energy null if its labels have none
   * @param generated the text that it can be built from again, if Milestone wrote it
   */
  public record Cover(
      Specimen.Kind kind,
      String digest,
      @Nullable EnergySource energy,
      @Nullable String generated) {}

  /**
   * One recipe that was tried on one function. If it gave no figure, it is still not tried again.
   *
   * @param changed whether the function's code differed from stock's
   */
  public record Entry(Subject subject, Recipe recipe, int round, Label label, boolean changed) {}

  private final Database database;
  private final String workload;
  private final Map<String, Cdfg> graphs = new HashMap<>();

  Dossier(Database database, String workload) {
    this.database = database;
    this.workload = workload;
  }

  /** Empty until the workload is surveyed. */
  public Optional<Cover> cover() {
    return database
        .query(
            "SELECT * FROM workloads WHERE name = ?",
            row ->
                new Cover(
                    Specimen.Kind.valueOf(row.getString("kind")),
                    row.getString("digest"),
                    row.getString("energy") == null
                        ? null
                        : EnergySource.valueOf(row.getString("energy")),
                    row.getString("generated")),
            workload)
        .stream()
        .findFirst();
  }

  /** Starts afresh from a survey. Labels of an earlier one are forgotten. */
  public void begin(Cover cover, List<Subject> subjects) {
    graphs.clear();
    database.atomically(
        () -> {
          database.execute("DELETE FROM workloads WHERE name = ?", workload);
          database.execute(
              "INSERT INTO workloads VALUES (?, ?, ?, ?, ?)",
              workload,
              cover.kind().name(),
              cover.digest(),
              cover.energy() == null ? null : cover.energy().name(),
              cover.generated());
          for (Subject subject : subjects) {
            database.execute(
                "INSERT OR IGNORE INTO modules (workload, name) VALUES (?, ?)",
                workload,
                subject.module());
            database.execute(
                "INSERT INTO specimens (module, function, split, share, bytes, code, has_loop) VALUES ("
                    + MODULE
                    + ", ?, ?, ?, ?, ?, ?)",
                workload,
                subject.module(),
                subject.function(),
                subject.split().name(),
                subject.share(),
                subject.bytes(),
                subject.code(),
                subject.hasLoop());
          }
        });
  }

  public List<Subject> subjects() {
    return database.query(
        "SELECT name, function, split, share, bytes, code, has_loop FROM specimens"
            + " JOIN modules ON modules.id = module WHERE workload = ? ORDER BY name, function",
        row ->
            new Subject(
                row.getString(1),
                row.getString(2),
                Split.valueOf(row.getString(3)),
                row.getDouble(4),
                row.getInt(5),
                row.getString(6),
                row.getBoolean(7)),
        workload);
  }

  /** Drops a function whose labels no longer hold. */
  public void forget(Subject subject) {
    database.execute(
        "DELETE FROM specimens WHERE id = " + SPECIMEN,
        workload,
        subject.module(),
        subject.function());
  }

  /** Stores a module's graph, and the states of its subjects. */
  public void describe(
      String module,
      Cdfg graph,
      Map<String, FunctionState> stock,
      Map<String, FunctionState> input) {
    graphs.put(module, graph);
    database.atomically(
        () -> {
          database.execute(
              "UPDATE modules SET graph = ? WHERE id = " + MODULE,
              graph.toBytes(),
              workload,
              module);
          for (Subject subject : subjects()) {
            if (subject.module().equals(module)) {
              database.execute(
                  "UPDATE specimens SET features = ?, stock = ?, input = ? WHERE id = " + SPECIMEN,
                  FeatureSet.VERSION,
                  States.encode(stock.get(subject.function())),
                  States.encode(input.get(subject.function())),
                  workload,
                  module,
                  subject.function());
            }
          }
        });
  }

  /** Whether every subject has its graph, and states of today's features. */
  public boolean isDescribed() {
    return database.number(
            "SELECT count(*) FROM specimens JOIN modules ON modules.id = module WHERE workload = ?"
                + " AND (graph IS NULL OR stock IS NULL OR input IS NULL OR features IS NOT ?)",
            workload,
            FeatureSet.VERSION)
        == 0;
  }

  /** Whether they also hold today's IR2Vec. */
  public boolean hasIr2Vec() {
    return subjects().stream()
        .map(subject -> specimen(subject, Map.of()))
        .allMatch(specimen -> specimen.filter(Specimen::hasIr2Vec).isPresent());
  }

  /** Empty if the subject lacks its graph or states. */
  public Optional<Specimen> specimen(Subject subject, Map<Recipe, Label> labels) {
    Specimen.Kind kind = cover().orElseThrow().kind();
    return database
        .query(
            "SELECT features, stock, input FROM specimens WHERE id = " + SPECIMEN,
            row -> {
              FunctionState stock = States.decode(row, "stock");
              FunctionState input = States.decode(row, "input");
              if (stock == null || input == null) {
                return Optional.<Specimen>empty();
              }
              Cdfg graph = graphs.computeIfAbsent(subject.module(), this::graph);
              int index =
                  graph.functions().stream()
                      .map(GraphFunction::name)
                      .toList()
                      .indexOf(subject.function());
              Situation situation = new Situation(graph, index, stock, subject.bytes());
              return Optional.of(
                  new Specimen(
                      workload, kind, subject.split(), subject.share(), situation, input, labels));
            },
            workload,
            subject.module(),
            subject.function())
        .get(0);
  }

  private Cdfg graph(String module) {
    return database
        .query(
            "SELECT graph FROM modules WHERE id = " + MODULE,
            row -> Cdfg.fromBytes(row.getBytes(1)),
            workload,
            module)
        .get(0);
  }

  /** Stores all or none. A recipe's earlier entry is replaced. */
  public void put(List<Entry> entries, List<WholeLabel> wholes, int round) {
    database.atomically(
        () -> {
          entries.forEach(this::put);
          for (WholeLabel whole : wholes) {
            database.execute(
                "INSERT OR REPLACE INTO wholes VALUES (?, ?, ?, ?, ?)",
                workload,
                whole.recipe().toString(),
                round,
                whole.time(),
                whole.timeError());
          }
        });
  }

  /** SQLite stores NaN as NULL. */
  public void put(Entry entry) {
    Label label = entry.label();
    database.execute(
        "INSERT OR REPLACE INTO labels VALUES (" + SPECIMEN + ", ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        workload,
        entry.subject().module(),
        entry.subject().function(),
        entry.recipe().toString(),
        entry.round(),
        label.ratios().seconds(),
        label.timeError(),
        label.ratios().bytes(),
        label.ratios().joules(),
        label.cycles(),
        entry.changed(),
        FeatureSet.VERSION,
        States.encode(label.candidate()));
  }

  public List<Entry> entries(Subject subject) {
    return database.query(
        "SELECT * FROM labels WHERE specimen = " + SPECIMEN + " ORDER BY recipe",
        row ->
            new Entry(
                subject,
                Recipe.parse(row.getString("recipe")),
                row.getInt("round"),
                new Label(
                    new Figures(real(row, "time"), real(row, "size"), real(row, "energy")),
                    real(row, "time_error"),
                    States.decode(row, "candidate"),
                    real(row, "cycles")),
                row.getBoolean("changed")),
        workload,
        subject.module(),
        subject.function());
  }

  /** The entries up to a round that gave a figure. */
  public Map<Recipe, Label> labels(Subject subject, int round) {
    Map<Recipe, Label> labels = new LinkedHashMap<>();
    for (Entry entry : entries(subject)) {
      if (entry.round() <= round && !Double.isNaN(entry.label().ratios().bytes())) {
        labels.put(entry.recipe(), entry.label());
      }
    }
    return labels;
  }

  public boolean hasLabelsOf(int round) {
    return database.number(
            "SELECT count(*) FROM labels JOIN specimens ON specimens.id = specimen"
                + " JOIN modules ON modules.id = module WHERE workload = ? AND round = ?",
            workload,
            round)
        > 0;
  }

  private static double real(ResultSet row, String column) throws SQLException {
    double value = row.getDouble(column);
    return row.wasNull() ? Double.NaN : value;
  }
}
