package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.labels.LabelSet;
import dev.milestone.lab.labels.LabelStore;
import dev.milestone.lab.labels.LabelledUnit;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExploreTest extends Workbench {
  private static final String EXPLORE =
      "$DIST/bin/milestone explore --manifest manifest.json --generations 1 --children 2"
          + " --book-size 4 --search-evaluations 12 --threads 1";

  @BeforeEach
  void writeCorpus() throws IOException {
    sh("cp $P/../ci/warm-up.c train.c; cp $P/programs/loops.c held.c; echo '#error' >test.c");
    Files.writeString(
        folder.resolve("manifest.json"),
        """
        {"version": 1, "projects": [
          {"name": "a", "split": "train", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["train.c"]},
          {"name": "b", "split": "validation", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["held.c"]},
          {"name": "c", "split": "test", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["test.c"]}]}
        """);
  }

  @Test
  void itStoresExactLabelsAndNeverMeasuresThemAgain() throws IOException, SQLException {
    var first = sh(EXPLORE + " --export labels.gz");
    assertEquals(0, count(first.errors(), "\\e"), "a log gets no colours");
    long measured = measurements(first);
    assertEquals(measured, number("SELECT count(*) FROM results"));
    assertEquals(2, number("SELECT count(*) FROM code WHERE hex(bitcode) LIKE '4243C0DE%'"));
    LabelSet labels = LabelSet.read(folder.resolve("milestone.db"));
    LabelledUnit train = labels.units().get(0);
    sh("clang-19 -Oz -c train.c");
    assertEquals(ObjectSize.of(folder.resolve("train.o")).total(), train.stockTotal());
    assertEquals(List.of(false, true), labels.units().stream().map(u -> u.validation()).toList());
    assertEquals(0, measurements(sh(EXPLORE)));

    // Another machine gets the same labels from the archive, which holds none of the code.
    assertEquals(0, count(sh("zcat labels.gz").output(), "BC\u00c0\u00de|report"));
    assertEquals(0, measurements(sh(EXPLORE + " --import labels.gz --database other.db")));
    assertSameLabels(labels, LabelSet.read(folder.resolve("other.db")));

    assertEquals(0, measurements(sh(EXPLORE + " --keep-book --sample-bytes 1")));
    assertSameLabels(labels, LabelSet.read(folder.resolve("milestone.db")));

    sh("echo 'int more(int a) { return a / 7; }' >>held.c");
    assertEquals(
        labels.book().functionRecipes().size() + labels.book().moduleRecipes().size(),
        measurements(sh(EXPLORE)),
        "only the edited unit is measured again");
  }

  @Test
  void afterAKillItMeasuresOnlyWhatIsLeft() throws Exception {
    long whole = measurements(sh(EXPLORE + " --database whole.db"));
    // A pipe in place of a source holds the campaign up at its second read, when only the
    // validation unit is left to label.
    Files.move(folder.resolve("held.c"), folder.resolve("held.txt"));
    sh(
        "mkfifo pipe.h; echo '#include \"pipe.h\"' >held.c; (cat held.txt >pipe.h) & "
            + EXPLORE
            + " 2>log & until grep -qs generation log; do sleep 0.1; done;"
            + " exec 3>pipe.h; kill -9 $!; exec 3>&-; wait || true");
    long before = number("SELECT count(*) FROM results");
    assertTrue(0 < before && before < whole, before + " of " + whole);

    sh("rm pipe.h; mv held.txt held.c");
    assertEquals(whole - before, measurements(sh(EXPLORE)));
    assertSameLabels(
        LabelSet.read(folder.resolve("whole.db")), LabelSet.read(folder.resolve("milestone.db")));
  }

  @Test
  void whatTheSearchFindsIsStoredAndTriedOnEveryFunction() throws IOException, SQLException {
    sh(EXPLORE + " --targets x86_64");
    String best = "SELECT recipe FROM finds ORDER BY saving DESC LIMIT 1";
    assertTrue(number("SELECT max(saving) FROM finds") > 0);
    assertEquals(1, number("SELECT count(*) FROM plans WHERE function_recipe = (" + best + ")"));
    assertEquals(
        0, number("SELECT count(*) FROM finds JOIN units ON unit = id WHERE split != 'train'"));
  }

  @Test
  void aDatabaseOfFormatOneOpensWhole() throws IOException, SQLException {
    sh("zcat $P/released/labels-1.db.gz >milestone.db");
    String savings = "SELECT sum(length(function_savings) + ifnull(bytes, 0)) FROM results";
    long before = number(savings);
    assertEquals(1, number("PRAGMA user_version"));
    try (LabelStore store = LabelStore.open(folder.resolve("milestone.db"))) {
      assertEquals(3, store.book().functionRecipes().size());
    }
    assertEquals(2, number("PRAGMA user_version"));
    assertEquals(60, number("SELECT count(*) FROM results"));
    assertEquals(before, number(savings));
    assertEquals(0, number("SELECT count(*) FROM finds"));
  }

  @ParameterizedTest
  @CsvSource({
    "PRAGMA application_id = 1296847700; PRAGMA user_version = 5, has format 5",
    "PRAGMA user_version = 1, is not a Milestone database"
  })
  void aDatabaseThatIsNotOursIsLeftUntouched(String setUp, String cause) throws Exception {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("CREATE TABLE other (x); " + setUp);
    }
    byte[] before = bytes("milestone.db");
    Result result = attempt(EXPLORE);
    assertEquals(1, result.status());
    assertSays(result.errors(), "milestone.db " + cause);
    assertArrayEquals(before, bytes("milestone.db"));
  }

  private static void assertSameLabels(LabelSet expected, LabelSet actual) {
    assertEquals(expected.book(), actual.book());
    assertArrayEquals(
        expected.units().stream().map(LabelledUnit::bytes).toArray(),
        actual.units().stream().map(LabelledUnit::bytes).toArray());
  }

  private static long measurements(Result result) {
    return Long.parseLong(result.output().split(" ", 2)[0]);
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("milestone.db"));
  }

  private long number(String query) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      return rows.getLong(1);
    }
  }

  @Test
  void theExportNeverReplacesTheDatabase() throws IOException {
    sh("echo kept >milestone.db; ! " + EXPLORE + " --export ./milestone.db 2>errors");
    sh("grep -q 'is the database' errors && grep -qx kept milestone.db");
  }
}
