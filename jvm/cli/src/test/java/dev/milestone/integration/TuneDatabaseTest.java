package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What {@code milestone tune} keeps. The benchmark prints a time that falls as the program grows,
 * so that no figure depends on the machine.
 */
final class TuneDatabaseTest extends Workbench {
  private static final String TUNE = "$DIST/bin/milestone tune --quiet --json --build 'sh build' ";
  private static final String TIMED = TUNE + "--run 'sh benchmark' --time-from 'took (\\d+)' ";

  @BeforeEach
  void writeProject() throws IOException {
    Files.writeString(
        folder.resolve("benchmark"),
        "./program && echo took $((1000000 / $(llvm-size-19 program | awk 'END { print $1 + $2 }'))) ms\n");
    Files.writeString(folder.resolve("build"), "clang-19 -O3 -DN=23 syrk.c -o program\n");
    sh("cp $P/kernels/{syrk.c,kernel.h} .");
  }

  private JsonObject json(String script) throws IOException {
    return JsonParser.parseString(sh(script).output()).getAsJsonObject();
  }

  private static List<JsonObject> objects(JsonObject json, String field) {
    return json.getAsJsonArray(field).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static List<String> course(JsonObject run, String field) {
    return objects(run, "course").stream().map(step -> step.get(field).toString()).toList();
  }

  @Test
  void aKilledRunResumesWithNoTrialLostOrRunTwice() throws IOException {
    // It notes each program that it checks. At the fourth trial, after stock, it kills the tuner.
    Files.writeString(
        folder.resolve("check"),
        """
        cksum <program >>checked
        if [ -e tuner ] && [ "$(sort -u checked | wc -l)" = 5 ]; then kill -9 "$(cat tuner)"; fi
        """);
    String tune = TIMED + "--check 'sh check' --trials 6";
    assertEquals(137, attempt(tune + " & echo $! >tuner; wait $!").status());
    JsonObject killed = json("rm tuner; mv checked before; $DIST/bin/milestone report --json");
    assertEquals("unfinished", killed.get("status").getAsString());
    assertEquals(3, killed.get("trials").getAsInt());

    JsonObject resumed = json(tune);
    assertEquals(List.of("true", "true", "true", "false"), course(resumed, "reused").subList(0, 4));
    assertEquals(course(killed, "plan"), course(resumed, "plan").subList(0, 3));
    assertEquals(course(killed, "time"), course(resumed, "time").subList(0, 3));
    List<String> finished =
        Files.readAllLines(folder.resolve("before")).stream().distinct().toList().subList(1, 4);
    String winner = sh("cksum <program").output().strip();
    assertTrue(
        Collections.disjoint(
            finished.stream().filter(program -> !program.equals(winner)).toList(),
            Files.readAllLines(folder.resolve("checked"))),
        "only the winner runs again, to be confirmed");
  }

  @Test
  void twoRunsMakeAndShareOneDatabase() throws IOException {
    String tune = TUNE + "--trials 1 --database ../milestone.db >../";
    sh(
        "mkdir a b; for copy in a b; do cp build syrk.c kernel.h $copy; done;"
            + ("(cd a; " + tune + "a.json) & (cd b; " + tune + "b.json); wait $!"));
    List<JsonObject> runs = objects(json("$DIST/bin/milestone report --list --json"), "runs");
    assertEquals(2, runs.size());
    for (String copy : List.of("a", "b")) {
      JsonObject printed = json("cat " + copy + ".json");
      assertEquals("tuned", printed.get("status").getAsString());
      assertEquals(printed, json("$DIST/bin/milestone report --json --run " + printed.get("run")));
    }
  }

  @Test
  void aTrialIsReusedUntilAHeaderOrAFlagChanges() throws IOException {
    assertFalse(reusesAfter("true"));
    assertTrue(reusesAfter("touch syrk.c"));
    assertFalse(reusesAfter("echo '/* Edited. */' >>kernel.h"));
    assertFalse(reusesAfter("sed -i 's/-O3/-O3 -DUNUSED/' build"));
  }

  private boolean reusesAfter(String edit) throws IOException {
    List<String> reused = course(json(edit + "; " + TUNE + "--trials 1"), "reused");
    assertEquals(1, reused.size());
    return Boolean.parseBoolean(reused.get(0));
  }

  @Test
  void eachPointOfTheFrontReplaysByItsOwnCommand() throws IOException {
    List<JsonObject> front = objects(json(TIMED + "--pareto --trials 6"), "front");
    assertTrue(front.size() >= 3, front.toString());
    long larger = Long.MAX_VALUE;
    for (JsonObject point : front) {
      assertEquals("", sh("rm program; cd /; " + point.get("replay").getAsString()).errors());
      long bytes = ObjectSize.of(folder.resolve("program")).total();
      assertEquals(point.get("bytes").getAsLong(), bytes);
      assertTrue(bytes < larger, "a slower point must be smaller");
      larger = bytes;
    }
    sh("$DIST/bin/milestone report");
    assertSays(
        Files.readString(folder.resolve("report.html")),
        "The front has " + front.size() + " points",
        "plan-" + front.size() + ".json");
  }
}
