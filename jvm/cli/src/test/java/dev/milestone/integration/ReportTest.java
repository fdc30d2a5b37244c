package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * {@code milestone report}, on a database of format 3 with two made-up runs, the last unfinished.
 */
class ReportTest extends Workbench {
  private static final String REPORT = "$DIST/bin/milestone report ";

  @BeforeEach
  void unpack() throws IOException {
    sh("zcat $P/released/trials-3.db.gz >milestone.db");
  }

  @Test
  void byDefaultItWritesThePageOfTheLatestRun() throws IOException {
    assertSays(sh(REPORT).output(), "Unfinished after", "Wrote report.html");
    assertSays(Files.readString(folder.resolve("report.html")), "<h1>Unfinished after");
    assertSays(sh(REPORT + "--list").output(), "tuned", "unfinished");
  }

  @Test
  void aStoredRunKeepsItsFigures() throws IOException {
    JsonObject run =
        JsonParser.parseString(sh(REPORT + "--run 1 --json").output()).getAsJsonObject();
    assertFalse(Files.exists(folder.resolve("report.html")));
    JsonObject result = run.getAsJsonObject("result");
    assertEquals(0.49, result.getAsJsonObject("time").get("low").getAsDouble());
    assertEquals(10_500, result.get("bytes").getAsLong());
    assertEquals(
        "{\"a.c\":{\"functions\":{\"hot\":\"no-licm unroll-4@loop#2\"}}}",
        result.get("plan").toString());
    assertEquals(3, run.getAsJsonArray("front").size());
    assertEquals(30, run.getAsJsonArray("course").size());
  }

  @Test
  void aMistakeIsNamedAndHarmsNothing() throws IOException {
    byte[] before = bytes("milestone.db");
    assertRefuses("--run 3", "milestone.db has no run 3");
    assertRefuses("--database none.db", "none.db does not exist");
    assertRefuses("--out ./milestone.db", "give --out another file");
    assertRefuses("--out none/a.html", "cannot write none/a.html");
    assertArrayEquals(before, bytes("milestone.db"));
    assertEquals("milestone.db\n", sh("ls").output());
  }

  private void assertRefuses(String arguments, String cause) throws IOException {
    Result result = attempt(REPORT + arguments);
    assertEquals(1, result.status());
    assertSays(result.errors(), cause);
  }
}
