package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The benchmark here prints a time that falls as the program grows. So every figure is the same on
 * any machine, and time and size pull against each other.
 */
final class TuneGoalsTest extends Workbench {
  private static final String BUILD = "$CC -O3 -DN=23 syrk.c -o program";
  private static final String TUNE =
      "$DIST/bin/milestone tune --quiet --build '"
          + BUILD
          + "' --run 'sh benchmark' --time-from 'took (\\d+)' ";

  @BeforeEach
  void writeProject() throws IOException {
    Files.writeString(
        folder.resolve("benchmark"),
        "./program && echo took $((1000000 / $(llvm-size-19 program | awk 'END { print $1 + $2 }'))) ms\n");
    sh("cp $P/kernels/{syrk.c,kernel.h} .; CC=clang-19 sh -c '" + BUILD + "'; mv program stock");
  }

  private long size(String file) throws IOException {
    return ObjectSize.of(folder.resolve(file)).total();
  }

  private String replay(String build) throws IOException {
    return sh("rm -f program; CC=$DIST/bin/milestone-cc MILESTONE_OPTIONS=\"plan=plan.json;models=nowhere\" sh -c '"
            + build
            + "'")
        .errors();
  }

  @Test
  void theWinnerIsLeftBuiltAndItsPlanReplaysUntilTheCodeChanges() throws IOException {
    assertSays(sh(TUNE + "--trials 5").output(), "as fast as stock", "modelled");
    assertTrue(size("program") > 1.5 * size("stock"));
    assertEquals(sh("./stock").output(), sh("./program").output());
    sh("cp program winner");
    assertEquals("", replay(BUILD));
    assertSameBytes("winner", "program");

    // An edit elsewhere in the file leaves the kernel its recipe.
    sh("echo 'int added(void) { return 7; }' >> syrk.c");
    assertSays(replay(BUILD), "no longer matches added", "milestone tune");
    assertTrue(size("program") >= size("winner"));
    assertEquals(sh("./stock").output(), sh("./program").output());

    String other = BUILD.replace("-O3", "-Oz");
    assertSays(replay(other), "only under other flags");
    sh("mv program replayed; CC=clang-19 sh -c '" + other + "'");
    assertSameBytes("program", "replayed");
  }

  @Test
  void aSizeBudgetHoldsBackTheFastest() throws IOException {
    long budget = size("stock") * 3 / 2;
    sh(TUNE + "--trials 16 --max-size '" + budget + " bytes'");
    assertTrue(
        size("stock") < size("program") && size("program") <= budget, size("program") + " bytes");
  }

  @Test
  void aTimeBudgetHoldsBackTheSmallest() throws IOException {
    sh(TUNE + "--trials 8 --objective size --max-time 2");
    long smallest = size("program");
    assertTrue(smallest < 0.9 * size("stock"));
    sh(TUNE + "--trials 8 --objective size --max-time 1.0");
    assertTrue(size("program") > smallest && size("program") <= 1.01 * size("stock"));
  }

  @Test
  void sizeIsAlsoTunedInALinkOfFastCode() throws IOException {
    String build = BUILD + " -flto -fuse-ld=lld";
    sh("CC=clang-19 sh -c '" + build + "'; mv program stock");
    sh("$DIST/bin/milestone tune --trials 1 --build '" + build + "'");
    assertTrue(size("program") < size("stock"));
    assertEquals(sh("./stock").output(), sh("./program").output());
  }

  @Test
  void aBudgetThatNothingMeetsShowsTheNearestAndLeavesStock() throws IOException {
    var result =
        attempt("$DIST/bin/milestone tune --build '" + BUILD + "' --trials 1 --max-size 100B");
    assertEquals(3, result.status(), result.errors());
    assertSays(result.output(), "max-size", "nearest");
    assertFalse(Files.exists(folder.resolve("plan.json")));
    assertTrue(Files.exists(folder.resolve("plan-nearest.json")));
    assertSameBytes("stock", "program");
  }

  @Test
  void aCandidateThatFailsTheCheckNeverWins() throws IOException {
    sh(TUNE + "--trials 4 --check 'cmp program stock'");
    assertSameBytes("stock", "program");
    assertSays(
        sh("$DIST/bin/milestone report --json").output(),
        "cmp program stock` exited with status 1");
  }

  @Test
  void actionsCanBeLeftOutOfEitherSearch() throws IOException {
    for (String search : List.of("guided", "random")) {
      String report =
          sh(TUNE + "--json --trials 4 --without polly,use-profile --search " + search).output();
      assertEquals(4, count(report, "\"reused\""), report);
      assertEquals(0, count(report, "polly|use-profile"), report);
    }
  }

  @Test
  void onlyGuidedSearchSetsOutFromThePluginsOwnPlan() throws IOException {
    assertSays(sh(TUNE + "--json --trials 1").output(), "the plan that the models predict");
    sh("mv program tuned; CC=$DIST/bin/milestone-cc sh -c '" + BUILD + "'");
    assertSameBytes("program", "tuned");
    assertEquals(
        0, count(sh(TUNE + "--json --trials 1 --search random").output(), "models predict"));
  }

  @Test
  void aTimeLimitEndsASearchThatHasNoOtherEnd() throws IOException {
    var result = attempt(TUNE + "--time-limit 0.1s");
    assertEquals(1, result.status());
    assertSays(result.errors(), "before the first trial");
    assertFalse(Files.exists(folder.resolve("plan.json")));

    // Without the limit this would be 100,000 trials.
    sh(TUNE + "--search random --time-limit 15s");
    assertEquals(sh("./stock").output(), sh("./program").output());
  }

  @ParameterizedTest
  @CsvSource({"--pareto, plan-8.json", "--max-size 1B, plan-nearest.json"})
  void aFileBesideThePlanIsNotReplacedUnlessItIsAPlan(String option, String name)
      throws IOException {
    Files.writeString(folder.resolve(name), "notes");
    var result = attempt(TUNE + "--trials 1 " + option);
    assertEquals(1, result.status());
    assertSays(result.errors(), name, "is not a plan");
    assertEquals("notes", Files.readString(folder.resolve(name)));
  }

  @ParameterizedTest
  @CsvSource({
    "--objective speed, give --run",
    "--run true --max-time 2KiB, 'max-time'",
    "--run true --time-limit soon, --time-limit",
    "--run true --without poly, --without",
    "--out milestone.db, is the database",
    "--out a\\;b.json, ends an option",
    "--out syrk.c, is not a plan"
  })
  void aMistakeIsNamedBeforeAnythingIsBuilt(String arguments, String cause) throws IOException {
    var result = attempt("$DIST/bin/milestone tune --build 'touch built' " + arguments);
    assertEquals(1, result.status());
    assertSays(result.errors(), cause);
    assertFalse(Files.exists(folder.resolve("built")));
  }
}
