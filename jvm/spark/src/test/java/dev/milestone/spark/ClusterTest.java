package dev.milestone.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.spark.Site.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
  private static final String OPTIONS =
      " --manifest manifest.json --generations 0 --children 1 --book-size 2"
          + " --search-evaluations 6 --threads 1";

  private static final String UNITS = "SELECT name FROM units";
  private static final String RESULTS =
      "SELECT json_array(name, module_recipe, function_recipe, results.bytes, objection,"
          + " hex(function_savings)) FROM results JOIN units ON unit = units.id"
          + " JOIN plans ON plan = plans.id";

  /** Every column but the ids, which follow the order in which results came. */
  private static final List<String> TABLES =
      List.of(
          RESULTS,
          "SELECT json_array(name, project, split, target, source_digest, bytes,"
              + " hex(function_bytes)) FROM units",
          "SELECT json_array(name, hex(graph), hex(facts), hex(bitcode)) FROM code"
              + " JOIN units ON unit = id",
          "SELECT json_array(module_recipe, function_recipe) FROM plans",
          "SELECT json_array(name, function, recipe, saving) FROM finds JOIN units ON unit = id",
          "SELECT json_array(position, scope, recipe) FROM book");

  @TempDir Path folder;
  private Site site;

  @BeforeEach
  void writeCorpus() throws IOException {
    site = new Site(folder);
    Files.writeString(folder.resolve("forced.h"), "struct pair { int a, b; };\n");
    Files.writeString(
        folder.resolve("train.c"),
        """
        #include <assert.h>
        #include <stdio.h>
        #undef linux
        int linux = FACTOR;
        static int mix(struct pair p) { return p.a * linux + p.b / 7; }
        int sum(const struct pair *pairs, int count) {
          assert(pairs);
          int total = 0;
          for (int i = 0; i < count; i++) total += i % 3 ? mix(pairs[i]) : -pairs[i].a;
          return total;
        }
        int show(struct pair p) { return p.a > 9 ? printf("%d\\n", mix(p)) : puts(__FILE__); }
        """);
    Files.writeString(
        folder.resolve("held.cpp"),
        """
        int next();
        template <int N> struct Box { int value = next() * N; ~Box() { next(); } };
        Box<3> three;
        Box<5> five;
        """);
    Files.writeString(
        folder.resolve("manifest.json"),
        """
        {"version": 1, "projects": [
          {"name": "a", "split": "train", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["*.c"], "targets": ["x86_64", "thumbv7em"],
           "flags": ["-DFACTOR=5", "-include", "${root}/forced.h"]},
          {"name": "b", "split": "validation", "language": "c++", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["held.cpp"]}]}
        """);
  }

  @AfterEach
  void stop() throws IOException {
    site.close();
  }

  @Test
  void afterAKilledDriverAndAKilledExecutorTheDatabaseIsALocalRuns() throws Exception {
    site.run(0, "\"$DIST/bin/milestone\" explore --database local.db" + OPTIONS);
    List<String> whole = site.rows("local.db", RESULTS);

    // Two tasks for stock, a search and the pool come before the second target's first.
    Process first = site.start(holding(5) + "submit --master 'local[1]' \"$JAR\"" + OPTIONS);
    assertEquals(first.pid(), held(first));
    kill(first.toHandle());
    site.await(first);
    int kept = site.rows("milestone.db", RESULTS).size();
    assertTrue(0 < kept && kept < whole.size(), kept + " of " + whole.size());

    Process second =
        site.start(
            holding(2)
                + "submit --master 'local-cluster[2,1,512]' -c spark.executorEnv.PATH=\"$PATH\""
                + " -c spark.scheduler.minRegisteredResourcesRatio=1 -c spark.cores.max=2"
                + " -c spark.serializer=org.apache.spark.serializer.KryoSerializer \"$JAR\""
                + OPTIONS);
    long pid = held(second);
    kill(second.children().filter(child -> child.pid() == pid).findAny().get());
    Ending ending = site.await(second);
    assertEquals(0, ending.status(), ending.errors());
    assertSays(ending.errors(), "ExecutorLostFailure");
    assertSays(ending.errors(), "tasks on \\d executors, 1 retried");
    assertSays(ending.output(), "^" + (whole.size() - kept) + " new measurements");
    for (String table : TABLES) {
      assertFalse(site.rows("local.db", table).isEmpty(), table);
      assertEquals(site.rows("local.db", table), site.rows("milestone.db", table), table);
    }

    // With nothing left to do it needs no cluster, so not even a master that makes sense.
    ending = site.run(0, "submit --master 'local[0]' \"$JAR\" --json" + OPTIONS);
    assertSays(ending.output(), "^\\{");
  }

  @Test
  void aTaskThatKeepsFailingIsReportedAndTheOthersAreStored() throws Exception {
    // It is the largest, so it goes first.
    Files.writeString(folder.resolve("bad.c"), "int broken = undeclared;" + " ".repeat(1000));
    String errors = site.run(1, "submit --master 'local[1,2]' \"$JAR\"" + OPTIONS).errors();
    assertSays(errors, "error: a/bad.c@x86_64: it failed on every attempt, last on executor");
    assertSays(errors, "undeclared identifier");
    assertSays(errors, "1 of the 3 units of the step \"x86_64 stock\" failed");
    assertEquals(
        List.of("a/train.c@x86_64", "b/held.cpp@x86_64"), site.rows("milestone.db", UNITS));
  }

  @Test
  void anExecutorWithAnotherBuildIsRefusedByName() throws Exception {
    String errors =
        site.run(
                1,
                """
                mkdir -p other/lib/milestone/jars
                cp "$DIST"/lib/milestone/jars/milestone-*.jar other/lib/milestone/jars
                echo older >other/lib/milestone/libmilestone-engine.so
                MILESTONE_HOME=$PWD/other submit --master 'local[1]' "$JAR" \
                """
                    + OPTIONS)
            .errors();
    assertSays(errors, "error: executor driver on 127.0.0.1 is refused.*libmilestone-engine.so is");
    assertEquals(List.of(), site.rows("milestone.db", UNITS));
  }

  @Test
  void anotherClangIsADifference() {
    Fingerprint ours = Fingerprint.of(Site.HOME);
    assertFalse(ours.parts().containsValue("missing"), ours.toString());
    assertNull(Fingerprint.of(Site.HOME).differenceFrom(ours));
    Map<String, String> parts = new HashMap<>(ours.parts());
    parts.put("clang-19", "clang version 19.0.0");
    assertSays(
        new Fingerprint(parts).differenceFrom(ours),
        "its clang-19 is clang version 19.0.0, and the driver's is .*clang version 19");
  }

  /**
   * Puts a clang-19 first on the path that holds up one task, and writes whose child it is. It also
   * fails if a task would read the corpus.
   */
  private String holding(int task) throws IOException {
    Files.deleteIfExists(folder.resolve("held"));
    Files.writeString(folder.resolve("tasks"), "");
    Path clang = Files.createDirectories(folder.resolve("bin")).resolve("clang-19");
    Files.writeString(
        clang,
        """
        #!/bin/sh
        case $* in
        *train.c*-fpass-plugin*) exit 1 ;;
        *-fpass-plugin*)
          cd "$SITE" && echo >>tasks
          if [ "$(wc -l <tasks)" = %d ]; then
            echo $PPID >pid && mv pid held && exec sleep 600
          fi ;;
        esac
        PATH=${PATH#*:} exec clang-19 "$@"
        """
            .formatted(task));
    assertTrue(clang.toFile().setExecutable(true));
    return "PATH=$PWD/bin:$PATH; ";
  }

  /** Waits for the process whose task is held up. */
  private long held(Process driver) throws Exception {
    for (int waited = 0; Files.notExists(folder.resolve("held")); waited++) {
      assertTrue(driver.isAlive() && waited < 6000, site.read("errors"));
      Thread.sleep(100);
    }
    return Long.parseLong(site.read("held").strip());
  }

  private static void kill(ProcessHandle holder) {
    List<ProcessHandle> compiles = holder.descendants().toList();
    assertTrue(holder.destroyForcibly());
    holder.onExit().join();
    compiles.forEach(ProcessHandle::destroyForcibly);
  }

  private static void assertSays(String text, String pattern) {
    assertTrue(Pattern.compile(pattern).matcher(text).find(), pattern + " is not in:\n" + text);
  }
}
