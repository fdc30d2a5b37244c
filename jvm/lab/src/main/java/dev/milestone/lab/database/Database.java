package dev.milestone.lab.database;

import dev.milestone.core.MilestoneException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/**
 * The SQLite file of the RLDBG, and statements on it. Several processes may have it open.
 *
 * <p>A file is brought only as far as the format that its user needs, so that one that holds just
 * labels stays readable by older releases.
 */
public final class Database implements AutoCloseable {
  /** "MLST", which tells our databases from other programs'. */
  private static final int APPLICATION = 0x4d4c5354;

  /** SQLite's default, which every release has used. */
  private static final int PAGE_BYTES = 4096;

  private static final String RESTORE = "; restore it, or name another file";
  private static final int PATIENCE_MILLIS = 60_000;
  private static final int RETRY_MILLIS = 10;

  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final Path file;
  private final Connection connection;

  private Database(Path file) throws SQLException {
    this.file = file;
    connection = DriverManager.getConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri());
  }

  /** Opens the file, and makes it if asked to. One that is not ours is left untouched. */
  public static Database open(Path file, boolean create, Format needed) {
    Database database;
    try {
      database = new Database(file);
    } catch (SQLException failure) {
      throw failed(file, failure);
    }
    try {
      database.prepare(create, needed);
    } catch (MilestoneException refusal) {
      database.close();
      throw refusal;
    }
    return database;
  }

  private void prepare(boolean create, Format needed) {
    execute("PRAGMA busy_timeout = " + PATIENCE_MILLIS);
    // SQLite would read the missing end of a page as zeros, and take a file of one byte for new.
    if (file.toFile().length() % PAGE_BYTES != 0) {
      throw new MilestoneException(
          file + " is truncated, or is not a Milestone database" + RESTORE);
    }
    execute("PRAGMA foreign_keys = ON");
    if (create && isEmpty()) {
      logAhead();
      atomically(
          () -> {
            // Another process may have got here first.
            if (isEmpty()) {
              execute("PRAGMA application_id = " + APPLICATION);
              migrate(needed);
            }
          });
    }
    if (number("PRAGMA application_id") != APPLICATION) {
      throw new MilestoneException(file + " is not a Milestone database; name another file");
    }
    long version = number("PRAGMA user_version");
    if (version < 1 || version > Format.values().length) {
      throw new MilestoneException(
          "%s has format %d, and this Milestone reads up to %d; use the Milestone that wrote it"
              .formatted(file, version, Format.values().length));
    }
    if (!has(needed)) {
      atomically(() -> migrate(needed));
    }
    execute("PRAGMA synchronous = NORMAL");
  }

  private boolean isEmpty() {
    return number("SELECT count(*) FROM sqlite_schema") == 0;
  }

  /** When two processes ask for this at once, SQLite refuses one without making it wait. */
  private void logAhead() {
    for (int waited = 0; ; waited += RETRY_MILLIS) {
      try (PreparedStatement statement = statement("PRAGMA journal_mode = WAL")) {
        statement.execute();
        return;
      } catch (SQLException failure) {
        if (failure.getErrorCode() != SQLiteErrorCode.SQLITE_BUSY.code
            || waited >= PATIENCE_MILLIS) {
          throw failed(file, failure);
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
      }
    }
  }

  private void migrate(Format needed) {
    for (Format format : EnumSet.range(Format.LABELS, needed)) {
      if (!has(format)) {
        format.statements().forEach(this::execute);
        execute("PRAGMA user_version = " + format.number());
      }
    }
  }

  /** Whether the file is of this format or a later one. */
  public boolean has(Format format) {
    return number("PRAGMA user_version") >= format.number();
  }

  /**
   * Goes back to the format before tuning, since later tables hold a user's commands and symbols.
   */
  public void dropTrials() {
    for (Format format : List.of(Format.SPECIMENS, Format.TRIALS)) {
      format.tables().forEach(table -> execute("DROP TABLE IF EXISTS " + table));
    }
    execute("PRAGMA user_version = " + Format.FINDS.number());
  }

  /** Empties the tables that other formats brought. */
  public void keepOnly(Format kept) {
    for (Format format : Format.values()) {
      if (format != kept && has(format)) {
        format.tables().forEach(table -> execute("DELETE FROM " + table));
      }
    }
  }

  /** Adds the rows of one format's tables from another file. */
  public synchronized void copyFrom(Path other, Format format) {
    execute("ATTACH ? AS other", other.toString());
    try {
      List<String> tables = format.tables();
      Collections.reverse(tables);
      atomically(
          () ->
              tables.forEach(
                  table ->
                      execute(
                          "INSERT OR REPLACE INTO main."
                              + table
                              + " SELECT * FROM other."
                              + table)));
    } finally {
      execute("DETACH other");
    }
  }

  public synchronized void atomically(Runnable work) {
    execute("BEGIN IMMEDIATE");
    try {
      work.run();
    } catch (RuntimeException failure) {
      execute("ROLLBACK");
      throw failure;
    }
    execute("COMMIT");
  }

  public synchronized void execute(String sql, @Nullable Object... values) {
    try (PreparedStatement statement = statement(sql, values)) {
      statement.execute();
    } catch (SQLException failure) {
      throw failed(file, failure);
    }
  }

  public synchronized <T> List<T> query(String sql, RowReader<T> reader, Object... values) {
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

  public long number(String sql, Object... values) {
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
    if (failure.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code) {
      return new MilestoneException(file + " is truncated or damaged" + RESTORE, failure);
    }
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
