package dev.milestone.lab.labels;

import dev.milestone.core.MilestoneException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SQLite file of the RLDBG: its schema, its version, and statements on it. */
final class Database implements AutoCloseable {
  static final int VERSION = 2;

  /** "MLST", which tells our databases from other programs'. */
  private static final int APPLICATION = 0x4d4c5354;

  /** Format 1. */
  private static final List<String> SCHEMA =
      List.of(
          """
          CREATE TABLE units (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, project TEXT NOT NULL,
            split TEXT NOT NULL, target TEXT NOT NULL, source_digest TEXT NOT NULL,
            bytes INTEGER NOT NULL, function_bytes BLOB NOT NULL)\
          """,
          """
          CREATE TABLE code (
            unit INTEGER PRIMARY KEY REFERENCES units ON DELETE CASCADE,
            graph BLOB NOT NULL, facts BLOB NOT NULL, bitcode BLOB NOT NULL)\
          """,
          """
          CREATE TABLE plans (
            id INTEGER PRIMARY KEY, module_recipe TEXT NOT NULL, function_recipe TEXT NOT NULL,
            UNIQUE (module_recipe, function_recipe))\
          """,
          """
          CREATE TABLE results (
            unit INTEGER REFERENCES units ON DELETE CASCADE, plan INTEGER REFERENCES plans,
            bytes INTEGER, objection TEXT, function_savings BLOB NOT NULL,
            PRIMARY KEY (unit, plan)) WITHOUT ROWID\
          """,
          "CREATE TABLE book (position INTEGER PRIMARY KEY, scope TEXT NOT NULL, recipe TEXT NOT NULL)",
          "PRAGMA application_id = " + APPLICATION,
          "PRAGMA user_version = 1");

  /** What makes format 2 of format 1, and so on. */
  private static final List<String> MIGRATIONS =
      List.of(
          """
          CREATE TABLE finds (
            unit INTEGER REFERENCES units ON DELETE CASCADE, function INTEGER,
            recipe TEXT NOT NULL, saving INTEGER NOT NULL,
            PRIMARY KEY (unit, function)) WITHOUT ROWID\
          """);

  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path file;
  private final Connection connection;

  private Database(Path file) throws SQLException {
    this.file = file;
    connection = DriverManager.getConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri());
  }

  /** Opens the file, and makes it if asked to. One that is not ours is left untouched. */
  static Database open(Path file, boolean create) {
    if (!create && !Files.exists(file)) {
      throw new MilestoneException(file + " does not exist; `milestone explore` makes it");
    }
    Database database;
    try {
      database = new Database(file);
    } catch (SQLException failure) {
      throw failed(file, failure);
    }
    try {
      database.prepare(create);
    } catch (MilestoneException refusal) {
      database.close();
      throw refusal;
    }
    return database;
  }

  private void prepare(boolean create) {
    execute("PRAGMA busy_timeout = 60000");
    execute("PRAGMA foreign_keys = ON");
    if (create && number("SELECT count(*) FROM sqlite_schema") == 0) {
      execute("PRAGMA journal_mode = WAL");
      atomically(() -> SCHEMA.forEach(this::execute));
    }
    if (number("PRAGMA application_id") != APPLICATION) {
      throw new MilestoneException(file + " is not a Milestone database; name another file");
    }
    long version = number("PRAGMA user_version");
    if (version < 1 || version > VERSION) {
      throw new MilestoneException(
          "%s has format %d, and this Milestone reads up to %d; use the Milestone that wrote it"
              .formatted(file, version, VERSION));
    }
    if (version < VERSION) {
      atomically(this::migrate);
    }
    execute("PRAGMA synchronous = NORMAL");
  }

  private void migrate() {
    // Another process may have got here first.
    MIGRATIONS.subList((int) number("PRAGMA user_version") - 1, VERSION - 1).forEach(this::execute);
    execute("PRAGMA user_version = " + VERSION);
  }

  synchronized void atomically(Runnable work) {
    execute("BEGIN IMMEDIATE");
    try {
      work.run();
    } catch (RuntimeException failure) {
      execute("ROLLBACK");
      throw failure;
    }
    execute("COMMIT");
  }

  synchronized void execute(String sql, @Nullable Object... values) {
    try (PreparedStatement statement = statement(sql, values)) {
      statement.execute();
    } catch (SQLException failure) {
      throw failed(file, failure);
    }
  }

  synchronized <T> List<T> query(String sql, RowReader<T> reader, Object... values) {
    try (PreparedStatement statement = statement(sql, values);
        ResultSet rows = statement.executeQuery()) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    } catch (SQLException failure) {
      throw failed(file, failure);
    }
  }

  long number(String sql, Object... values) {
    return query(sql, row -> row.getLong(1), values).get(0);
  }

  private PreparedStatement statement(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int index = 0; index < values.length; index++) {
      statement.setObject(index + 1, values[index]);
    }
    return statement;
  }

  private static MilestoneException failed(Path file, SQLException failure) {
    return new MilestoneException(
        "cannot use the database " + file + ": " + failure.getMessage(), failure);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw failed(file, failure);
    }
  }
}
