package dev.milestone.lab.learn;

import dev.milestone.lab.database.Database;

/** What each round of measuring cost, and whether it came to its end. */
public final class Ledger {
  private final Database database;

  Ledger(Database database) {
    this.database = database;
  }

  public void spend(int round, double coreSeconds) {
    database.execute(
        "INSERT INTO rounds (number, core_seconds) VALUES (?, ?) ON CONFLICT DO UPDATE"
            + " SET core_seconds = core_seconds + excluded.core_seconds",
        round,
        coreSeconds);
  }

  /** Of this round and those before it. */
  public double coreHours(int round) {
    return database
            .query(
                "SELECT total(core_seconds) FROM rounds WHERE number <= ?",
                row -> row.getDouble(1),
                round)
            .get(0)
        / 3600;
  }

  /** A round is pending from the start of its measuring to the end. */
  public void setPending(int round, boolean pending) {
    database.execute(
        "INSERT INTO rounds (number, pending) VALUES (?, ?) ON CONFLICT DO UPDATE"
            + " SET pending = excluded.pending",
        round,
        pending);
  }

  public boolean isPending(int round) {
    return database.number("SELECT count(*) FROM rounds WHERE number = ? AND pending", round) > 0;
  }
}
