package dev.milestone.lab.database;

import java.util.ArrayList;
import java.util.List;

/** The database's formats, from 1 on, each with the statements that make it of the one before. */
public enum Format {
  LABELS(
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
      "CREATE TABLE book (position INTEGER PRIMARY KEY, scope TEXT NOT NULL, recipe TEXT NOT NULL)"),
  FINDS(
      """
          CREATE TABLE finds (
            unit INTEGER REFERENCES units ON DELETE CASCADE, function INTEGER,
            recipe TEXT NOT NULL, saving INTEGER NOT NULL,
            PRIMARY KEY (unit, function)) WITHOUT ROWID\
          """),
  TRIALS(
      "CREATE TABLE subjects (id INTEGER PRIMARY KEY, subject TEXT NOT NULL UNIQUE)",
      """
      CREATE TABLE trials (
        id INTEGER PRIMARY KEY, subject INTEGER NOT NULL REFERENCES subjects,
        plan_digest TEXT NOT NULL, binary TEXT NOT NULL, trial TEXT NOT NULL)\
      """,
      "CREATE INDEX trials_by_plan ON trials (subject, plan_digest)",
      "CREATE INDEX trials_by_binary ON trials (subject, binary)",
      """
      CREATE TABLE memos (
        subject INTEGER REFERENCES subjects, name TEXT, memo TEXT NOT NULL,
        PRIMARY KEY (subject, name))\
      """,
      "CREATE TABLE runs (id INTEGER PRIMARY KEY, start TEXT NOT NULL, result TEXT)",
      """
      CREATE TABLE steps (
        run INTEGER REFERENCES runs, position INTEGER, trial INTEGER NOT NULL REFERENCES trials,
        seconds REAL NOT NULL, reused INTEGER NOT NULL, note TEXT NOT NULL, best INTEGER NOT NULL,
        PRIMARY KEY (run, position)) WITHOUT ROWID\
      """),

  SPECIMENS(
      """
      CREATE TABLE workloads (
        name TEXT PRIMARY KEY, kind TEXT NOT NULL, digest TEXT NOT NULL, energy TEXT,
        generated TEXT)\
      """,
      """
      CREATE TABLE modules (
        id INTEGER PRIMARY KEY, workload TEXT NOT NULL REFERENCES workloads ON DELETE CASCADE,
        name TEXT NOT NULL, graph BLOB, UNIQUE (workload, name))\
      """,
      """
      CREATE TABLE specimens (
        id INTEGER PRIMARY KEY, module INTEGER NOT NULL REFERENCES modules ON DELETE CASCADE,
        function TEXT NOT NULL, split TEXT NOT NULL, share REAL NOT NULL, bytes INTEGER NOT NULL,
        code TEXT NOT NULL, has_loop INTEGER NOT NULL, features INTEGER, stock BLOB, input BLOB,
        UNIQUE (module, function))\
      """,
      """
      CREATE TABLE labels (
        specimen INTEGER REFERENCES specimens ON DELETE CASCADE, recipe TEXT,
        round INTEGER NOT NULL, time REAL, time_error REAL, size REAL, energy REAL, cycles REAL,
        changed INTEGER NOT NULL, features INTEGER, candidate BLOB,
        PRIMARY KEY (specimen, recipe))\
      """,
      """
      CREATE TABLE wholes (
        workload TEXT REFERENCES workloads ON DELETE CASCADE, recipe TEXT, round INTEGER NOT NULL,
        time REAL NOT NULL, time_error REAL NOT NULL, PRIMARY KEY (workload, recipe))\
      """,
      """
      CREATE TABLE rounds (
        number INTEGER PRIMARY KEY, core_seconds REAL NOT NULL DEFAULT 0,
        pending INTEGER NOT NULL DEFAULT 0)\
      """);

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> statements;

  Format(String... statements) {
    this.statements = List.of(statements);
  }

  List<String> statements() {
    return statements;
  }

  /** The tables that it brings, each before those that it refers to. */
  List<String> tables() {
    List<String> tables = new ArrayList<>();
    for (String statement : statements) {
      if (statement.startsWith("CREATE TABLE ")) {
        tables.add(0, statement.split(" ", 4)[2]);
      }
    }
    return tables;
  }

  /** SQLite's {@code user_version}. */
  int number() {
    return ordinal() + 1;
  }
}
