package dev.milestone.lab.labels;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.core.search.StockFacts;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.database.Format;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The RLDBG: each unit's IR and graph, and what every plan tried on it measured. */
public final class LabelStore implements AutoCloseable {
  /** A unit, with the bytes of its object and of its functions under stock. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record StoredUnit(
      long id,
      String name,
      String project,
      Split split,
      String target,
      String sourceDigest,
      long bytes,
      int[] functionBytes,
      boolean hasCode) {}

  /** A plan's bytes on a unit. Those of a plan that drew an objection count as stock's. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Result(long bytes, int[] functionBytes) {}

  /** The best recipe that the search of effort=max found for a function, less its sites. */
  record Find(Recipe recipe, int saving) implements Serializable {}

  private static final String UNITS =
      "SELECT units.*, EXISTS (SELECT 1 FROM code WHERE unit = id) AS has_code FROM units ";

  private final Database database;

  private LabelStore(Database database) {
    this.database = database;
  }

  public static LabelStore open(Path file) {
    if (!Files.exists(file)) {
      throw new MilestoneException(file + " does not exist; `milestone explore` makes it");
    }
    return new LabelStore(Database.open(file, false, Format.FINDS));
  }

  public static LabelStore openOrCreate(Path file) {
    return new LabelStore(Database.open(file, true, Format.FINDS));
  }

  List<StoredUnit> units() {
    return database.query(UNITS + "ORDER BY name", LabelStore::readUnit);
  }

  Optional<StoredUnit> find(Unit unit) {
    return database.query(UNITS + "WHERE name = ?", LabelStore::readUnit, unit.id()).stream()
        .findFirst();
  }

  private static StoredUnit readUnit(ResultSet row) throws SQLException {
    return new StoredUnit(
        row.getLong("id"),
        row.getString("name"),
        row.getString("project"),
        Split.valueOf(row.getString("split").toUpperCase(Locale.ROOT)),
        row.getString("target"),
        row.getString("source_digest"),
        row.getLong("bytes"),
        ints(row.getBytes("function_bytes")),
        row.getBoolean("has_code"));
  }

  /** Stores a unit. If its source or stock's object has changed, its old results are dropped. */
  void put(Unit unit, String digest, Observation.Stock stock) {
    long bytes = stock.bytes();
    byte[] functionBytes = blob(stock.functionBytes());
    database.atomically(
        () -> {
          database.execute(
              "DELETE FROM units WHERE name = ? AND (source_digest, bytes, function_bytes) != (?, ?, ?)",
              unit.id(),
              digest,
              bytes,
              functionBytes);
          database.execute(
              "INSERT INTO units VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
                  + " ON CONFLICT DO UPDATE SET split = excluded.split",
              unit.id(),
              unit.project(),
              unit.split().toString(),
              unit.target().toString(),
              digest,
              bytes,
              functionBytes);
          database.execute(
              "INSERT OR IGNORE INTO code SELECT id, ?, ?, ? FROM units WHERE name = ?",
              stock.graph(),
              blob(stock.facts()),
              stock.bitcode(),
              unit.id());
        });
  }

  Baseline baseline(StoredUnit unit) {
    return database
        .query(
            "SELECT graph, facts FROM code WHERE unit = ?",
            row ->
                new Baseline(
                    Cdfg.fromBytes(row.getBytes(1)), facts(row.getBytes(2)), unit.functionBytes()),
            unit.id())
        .get(0);
  }

  void put(StoredUnit unit, Observation.Label label) {
    // Savings are mostly 0, so they compress far better than sizes.
    int[] savings = subtract(unit.functionBytes(), label.functionBytes());
    String module = label.plan().module().toString();
    String function = label.plan().function().toString();
    database.execute("INSERT OR IGNORE INTO plans VALUES (NULL, ?, ?)", module, function);
    database.execute(
        "INSERT OR IGNORE INTO results SELECT ?, id, ?, ?, ? FROM plans"
            + " WHERE module_recipe = ? AND function_recipe = ?",
        unit.id(),
        label.bytes() == Long.MAX_VALUE ? null : label.bytes(),
        label.objection(),
        blob(savings),
        module,
        function);
  }

  Map<UniformPlan, Result> results(StoredUnit unit) {
    Map<UniformPlan, Result> results = new HashMap<>();
    database
        .query(
            "SELECT module_recipe, function_recipe, iif(objection IS NULL, bytes, ?),"
                + " function_savings FROM results JOIN plans ON plan = id WHERE unit = ?",
            row ->
                Map.entry(
                    new UniformPlan(Recipe.parse(row.getString(1)), Recipe.parse(row.getString(2))),
                    new Result(
                        row.getLong(3), subtract(unit.functionBytes(), ints(row.getBytes(4))))),
            unit.bytes(),
            unit.id())
        .forEach(entry -> results.put(entry.getKey(), entry.getValue()));
    return results;
  }

  /** One for each function, or none if the unit was not searched. */
  List<Find> finds(StoredUnit unit) {
    return database.query(
        "SELECT recipe, saving FROM finds WHERE unit = ? ORDER BY function",
        row -> new Find(Recipe.parse(row.getString(1)), row.getInt(2)),
        unit.id());
  }

  void put(StoredUnit unit, List<Find> finds) {
    database.atomically(
        () -> {
          for (int function = 0; function < finds.size(); function++) {
            Find find = finds.get(function);
            database.execute(
                "INSERT OR REPLACE INTO finds VALUES (?, ?, ?, ?)",
                unit.id(),
                function,
                find.recipe().toString(),
                find.saving());
          }
        });
  }

  /** The book that the last campaign chose; empty lists before any has. */
  public RecipeBook book() {
    return new RecipeBook(recipes("function"), recipes("module"));
  }

  void put(RecipeBook book) {
    String insert = "INSERT INTO book VALUES (NULL, ?, ?)";
    database.atomically(
        () -> {
          database.execute("DELETE FROM book");
          book.functionRecipes().forEach(r -> database.execute(insert, "function", r.toString()));
          book.moduleRecipes().forEach(r -> database.execute(insert, "module", r.toString()));
        });
  }

  private List<Recipe> recipes(String scope) {
    return database.query(
        "SELECT recipe FROM book WHERE scope = ? ORDER BY position",
        row -> Recipe.parse(row.getString(1)),
        scope);
  }

  /** Writes a copy that holds the labels, and nothing of anyone's code. */
  void copyLabelsTo(Path file) {
    database.execute("VACUUM INTO ?", file.toString());
    try (Database copy = Database.open(file, false, Format.FINDS)) {
      copy.dropTrials();
      copy.execute("DELETE FROM code");
      // An objection can name a function.
      copy.execute("UPDATE results SET objection = 'refused' WHERE objection IS NOT NULL");
      copy.execute("VACUUM");
    }
  }

  /** Turns sizes into savings, and savings back into sizes. */
  private static int[] subtract(int[] stock, int[] values) {
    return IntStream.range(0, stock.length)
        .map(
            index ->
                values[index] == Scoreboard.REJECTED ? values[index] : stock[index] - values[index])
        .toArray();
  }

  private static byte[] blob(int[] values) {
    ByteBuffer buffer = ByteBuffer.allocate(values.length * Integer.BYTES);
    buffer.asIntBuffer().put(values);
    return buffer.array();
  }

  private static byte[] blob(float[][] rows) {
    ByteBuffer buffer = ByteBuffer.allocate(rows.length * StockFacts.WIDTH * Float.BYTES);
    Arrays.stream(rows).forEach(buffer.asFloatBuffer()::put);
    return buffer.array();
  }

  private static int[] ints(byte[] blob) {
    int[] values = new int[blob.length / Integer.BYTES];
    ByteBuffer.wrap(blob).asIntBuffer().get(values);
    return values;
  }

  private static float[][] facts(byte[] blob) {
    FloatBuffer buffer = ByteBuffer.wrap(blob).asFloatBuffer();
    float[][] rows = new float[buffer.remaining() / StockFacts.WIDTH][StockFacts.WIDTH];
    Arrays.stream(rows).forEach(buffer::get);
    return rows;
  }

  @Override
  public void close() {
    database.close();
  }
}
