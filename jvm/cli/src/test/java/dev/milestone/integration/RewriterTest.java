package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Scripted rewriters, on a program that prints its count of steps as its time, so that every figure
 * is the same on any machine.
 */
final class RewriterTest extends Workbench {
  private static final String SUM =
      """
      extern long steps;
      long sum(long n) {
        volatile long total = 0;
        for (long i = 1; i <= n; i++) { total += i; steps++; }
        return total;
      }""";
  private static final String MAIN =
      """
      #include <stdio.h>
      #include <stdlib.h>
      long steps, sum(long);
      int main(int count, char **words) {
        printf("%ld\\n", sum(atol(words[1])));
        printf("took %ld us\\n", steps);
      }
      """;
  private static final String HALVE =
      "sed 's/i <= n; i++) { total += i;/i < n; i += 2) { total += 2 * i + 1;/'";
  private static final String BUILD = "$CC -O2 main.c \"the sum.c\" -o program";
  private static final String TUNE =
      "cd project; XDG_CACHE_HOME=$PWD/../cache $DIST/bin/milestone tune --quiet --trials 1 --search random ";
  private static final String CHECK = " --check './program 4 | grep -x 10' ";
  private static final String TIMED =
      " --run './program 2000000' --time-from 'took (\\d+)'" + CHECK;

  @BeforeEach
  void writeProject() throws IOException {
    Files.createDirectory(folder.resolve("project"));
    Files.writeString(folder.resolve("project/the sum.c"), SUM.replace("\n", "\r\n"));
    Files.writeString(folder.resolve("project/main.c"), MAIN);
  }

  private void rewriter(String script) throws IOException {
    Files.writeString(folder.resolve("rewriter"), script);
  }

  private JsonObject rewriting() throws IOException {
    return JsonParser.parseString(sh("cd project; $DIST/bin/milestone report --json").output())
        .getAsJsonObject()
        .getAsJsonObject("rewriting");
  }

  private static double time(JsonObject rewriting, String gain) {
    return rewriting.getAsJsonObject(gain).getAsJsonObject("time").get("ratio").getAsDouble();
  }

  private void assertOnlyAdded(String files) throws IOException {
    sh("cd project; rm " + files + "; diff -r --no-dereference . ../before");
    assertEquals("", sh("find cache -name scratch").output());
  }

  @Test
  void onlyARightAndFasterRewriteReachesThePatch() throws IOException {
    rewriter(
        """
        echo "$MILESTONE_FILE|$MILESTONE_HOT|$MILESTONE_OBJECTIVE|$MILESTONE_FAILURE" >> ../asked
        case $MILESTONE_ATTEMPT in
          1) echo 'long sum(<b>) {' ;;
          2) sed 's/i = 1/i = 2/' ;;
          3) sed 's/i <= n/i <= n \\&\\& i < 9/' ;;
          4) sleep 600 & echo $! > ../child; wait ;;
          5) sed 's/  / /' ;;
          6) sed 's/steps++/steps += 2/' ;;
          7) yes ;;
          8) printf 'Gladly:\\n```c\\n'; HALVE | tr -d '\\r'; printf '\\n```\\nEnjoy.\\n' ;;
        esac
        """
            .replace("HALVE", HALVE));
    sh("echo precious > project/rewrite.patch; cp -a project before");
    String options =
        "--rewriter 'sh ../rewriter' --rewrites 8 --rewrite-files 1 --rewriter-timeout 3s";
    assertSays(
        sh(TUNE + "--build '" + BUILD + "'" + TIMED + options).output(),
        "attempt 1: it does not build",
        "attempt 2: --check",
        "attempt 3: the output of --run",
        "attempt 4: the rewriter timed out",
        "attempt 5: it changes only whitespace",
        "attempt 6: it is not clearly faster: 2.000x",
        "attempt 7: the rewriter printed over 4 MiB",
        "attempt 8: kept",
        "rewrite time 0.500x",
        "rewrite-2.patch");
    assertSays(sh("cat asked").output(), "the sum.c|", "% sum|speed|", "error: expected");
    assertTrue(attempt("kill -0 $(cat child)").status() != 0, "the rewriter's child is gone");
    assertEquals(0.5, time(rewriting(), "total"), 1e-6);
    assertEquals(1, time(rewriting(), "plan"), 1e-6);
    String page = sh("cd project; $DIST/bin/milestone report; cat report.html").output();
    assertSays(page, "attempt 8: kept", "time 0.500x", "long sum(&lt;b&gt;)");

    sh("cp -a before git; cp -a before patched; mv project/rewrite-2.patch .");
    sh("git -C git init -q; git -C git apply ../rewrite-2.patch");
    sh("patch -d patched -p1 < rewrite-2.patch; " + HALVE + " 'before/the sum.c' > expected");
    assertSameBytes("expected", "git/the sum.c");
    assertSameBytes("expected", "patched/the sum.c");
    assertOnlyAdded("plan.json milestone.db report.html");
  }

  @Test
  void rewritesOfAConfiguredCmakeProjectAccumulateAndReplayToTheMeasuredBytes() throws IOException {
    Files.writeString(
        folder.resolve("project/CMakeLists.txt"),
        """
        cmake_minimum_required(VERSION 3.20)
        set(CMAKE_C_COMPILER_FORCED ON)
        project(sum C)
        add_executable(program main.c linked.c syrk.c)
        set_source_files_properties(syrk.c PROPERTIES COMPILE_DEFINITIONS "N=23;main=unused")
        """);
    rewriter("sed 's/volatile//; /took/d'");
    sh(
        """
        cd project; ln -s "$PWD/the sum.c" linked.c; cp $P/kernels/{syrk.c,kernel.h} .
        CC=$DIST/bin/milestone-cc cmake -G Ninja -B out -DCMAKE_C_FLAGS=-Os; cp -a . ../before
        """);
    sh(
        TUNE
            + "--build \"cmake --build $PWD/out\" --rewriter 'sh ../rewriter' --rewrites 1"
            + " --check \"out/program 4 | grep -x 10 && cp out/program $PWD/../measured\"");
    JsonObject rewriting = rewriting();
    double rewrite = rewriting.getAsJsonObject("rewrite").get("sizeRatio").getAsDouble();
    double plan = rewriting.getAsJsonObject("plan").get("sizeRatio").getAsDouble();
    assertTrue(rewrite < 1 && plan < 1, rewriting.toString());
    assertEquals(
        rewrite * plan, rewriting.getAsJsonObject("total").get("sizeRatio").getAsDouble(), 1e-9);
    assertSays(sh("cat project/rewrite.patch").output(), "+++ b/main.c", "+++ b/the sum.c");
    sh("cp project/{plan.json,rewrite.patch} .");
    assertOnlyAdded("plan.json milestone.db rewrite.patch");

    sh(
        """
        cd project; cp ../plan.json .; patch -p1 < ../rewrite.patch
        MILESTONE_OPTIONS="plan=$PWD/plan.json;models=nowhere" cmake --build out
        """);
    assertSameBytes("measured", "project/out/program");
  }

  @Test
  void whenNoRewriteKeepsTheBudgetTheOriginalIsTuned() throws IOException {
    rewriter("echo 'char table[9000] = {1};'; " + HALVE);
    String options = "--rewriter 'sh ../rewriter' --rewrites 1 --max-size 1.5 --compiler gcc";
    assertSays(
        sh(TUNE + "--build '" + BUILD + "'" + TIMED + options).output(),
        "No rewrite won",
        "it breaks the budget max-size=1.5");
    assertSays(sh("project/program 4").output(), "took 4 us");
    assertFalse(Files.exists(folder.resolve("project/rewrite.patch")));
  }

  @Test
  void aBuildThatLeavesTheCopyIsStoppedBeforeAnyRewrite() throws IOException {
    sh("mkdir elsewhere; ln -s ../elsewhere project/out");
    String options = CHECK + "--rewriter 'touch ../asked' --build ";
    var writes = attempt(TUNE + options + "'" + BUILD.replace("program", "out/program") + "'");
    assertSays(writes.errors(), "elsewhere/program, which is outside the copy");
    assertFalse(Files.exists(folder.resolve("elsewhere/program")));
    var reads =
        attempt("export SOURCES=$PWD/project; " + TUNE + options + "'$CC -O2 \"$SOURCES\"/*.c'");
    assertSays(reads.errors(), "compiles", "project/main.c, which is outside the copy");
    assertFalse(Files.exists(folder.resolve("asked")));
  }

  @Test
  void aRewriteWhoseBuildHangsIsRejected() throws IOException {
    rewriter("echo '// stall'; sed s/volatile//");
    String build = "if grep -q stall *.c; then sleep 600; fi; " + BUILD;
    String options =
        "--rewriter 'sh ../rewriter' --rewrites 1 --rewrite-files 1 --rewriter-timeout 3s --compiler gcc";
    assertSays(
        sh(TUNE + "--build '" + build + "'" + CHECK + options).output(),
        "attempt 1: it does not build",
        "timed out after");
  }

  @Test
  void aSignalRemovesTheCopy() throws IOException {
    sh("cp -a project before");
    String start = TUNE.replace("cd project; ", "");
    sh(
        ("cd project; " + start + "--build '" + BUILD + "'" + CHECK)
            + "--rewriter 'touch ../asked; sleep 600' &"
            + " until [ -e ../asked ]; do kill -0 $!; sleep 0.1; done; kill $!; wait $! || true");
    assertOnlyAdded("milestone.db*");
  }

  @Test
  void aRewriterThatCannotStartIsAnError() throws IOException {
    var result = attempt(TUNE + "--build '" + BUILD + "'" + CHECK + "--rewriter ./missing");
    assertSays(result.errors(), "--rewriter `./missing` cannot be started");
  }

  @Test
  void aRewriterNeedsACheck() throws IOException {
    var result = attempt(TUNE + "--build make --rewriter cat");
    assertEquals(1, result.status());
    assertSays(result.errors(), "--rewriter needs --check");
  }
}
