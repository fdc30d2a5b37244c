/* Fills a database in memory and prints the answers to some queries. */
#include "sample.h"
#include <sqlite3.h>

static const char script[] =
    "CREATE TABLE item(id INTEGER PRIMARY KEY, kind TEXT, bytes INTEGER);"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
    "  INSERT INTO item SELECT i, 'kind' || (i * i % 7), i * 7919 % 1009 FROM n;"
    "CREATE INDEX by_kind ON item(kind, bytes);"
    "SELECT kind, count(*), avg(bytes) FROM item GROUP BY kind ORDER BY 3;"
    "BEGIN; DELETE FROM item WHERE bytes % 3 = 0; SELECT count(*) FROM item; ROLLBACK;"
    "UPDATE item SET bytes = bytes / 2 WHERE kind LIKE '%d4';"
    "SELECT count(*) FROM item a JOIN item b ON a.bytes = b.id WHERE a.kind = b.kind;"
    "SELECT id, sum(bytes) OVER (ORDER BY id ROWS 2 PRECEDING) FROM item LIMIT 5;"
    "SELECT json_group_array(bytes), date('2000-02-28', '+2 days') FROM item WHERE id < 6;"
    "VACUUM; PRAGMA integrity_check;";

static int print_row(void *data, int columns, char **values, char **names) {
  for (int i = 0; i < columns; i++)
    printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < columns ? '|' : '\n');
  return 0;
}

int main(void) {
  sqlite3 *database;
  REQUIRE(sqlite3_open(":memory:", &database) == SQLITE_OK);
  REQUIRE(sqlite3_exec(database, script, print_row, NULL, NULL) == SQLITE_OK);
  REQUIRE(sqlite3_close(database) == SQLITE_OK);
  return 0;
}
