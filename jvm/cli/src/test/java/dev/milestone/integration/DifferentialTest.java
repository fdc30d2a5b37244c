package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.differential.DifferentialCampaign;
import dev.milestone.lab.differential.Finding;
import dev.milestone.lab.differential.Outcomes;
import dev.milestone.lab.differential.TorturePrograms;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DifferentialTest extends Workbench {
  private static final String CAMPAIGN = "$DIST/bin/milestone differential ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--sources csmith --pairs 60 --plans 12",
        "--sources torture --pairs 40 --plans 12",
        "--sources corpus --projects zlib --pairs 4 --plans 4"
      })
  void aSeededSliceShowsNoDifference(String slice) throws IOException {
    String report = sh(CAMPAIGN + "--seed 1 --threads 1 --run-limit 2 " + slice).output();
    assertSays(report, "Failures: 0", "effort=", "To go on: --seed 1 --first ");
    assertSays(sh("cat differential/report-1-0.txt").output(), report, Catalogue.MINIMISE_SIZE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nests --pairs 16", "kernels --pairs 6"})
  void aSeededSliceOfTheActionsForSpeedShowsNoDifference(String slice) throws IOException {
    String options = "--speed --seed 1 --threads 1 --run-limit 2 --plans 4 --sources ";
    assertSays(
        sh(CAMPAIGN + options + slice + " --targets x86_64,aarch64").output(),
        "Failures: 0",
        "effort=");
    assertEquals(1, count(sh("cat differential/report-1-0.txt").output(), " [1-9]\\d* polly\n"));
  }

  @Test
  void aProgramThatAPlanChangesIsReportedWithTheActionsThatMatter() throws IOException {
    // It stands in for a miscompile: it fails if a function saves the frame pointer, which
    // optimised code of stock's does not.
    Path programs = Files.createDirectory(folder.resolve("programs"));
    Files.writeString(
        programs.resolve("mirror.c"),
        """
        #define EACH(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12)
        #define DEFINE(n) int f##n(void) { return n; } int (*volatile p##n)(void) = f##n;
        #define PUSHES(n) || *(unsigned char *)p##n == 0x55
        EACH(DEFINE)
        int main(void) {
        #ifdef __OPTIMIZE__
          return 0 EACH(PUSHES);
        #endif
          return 0;
        }
        """);
    DifferentialCampaign campaign =
        new DifferentialCampaign(
            new DifferentialCampaign.Settings(
                1,
                List.of(new TorturePrograms(programs, 1)),
                List.of(Target.X86_64),
                200,
                Duration.ofSeconds(10),
                null,
                folder.resolve("found"),
                false));
    campaign.run(0, 1, 100, 1, pairs -> {});
    Outcomes outcomes = campaign.outcomes();
    assertEquals(1, outcomes.failures(), outcomes.toString());
    Finding finding = outcomes.cases().get(0).finding();
    assertEquals(Finding.Kind.WRONG_RESULT, finding.kind());
    Plan plan = finding.plan();
    assertTrue(plan.functions().size() <= 1, plan.toString());
    assertEquals(1, finding.cause().split(",", -1).length, finding.cause());
    assertSays(sh("cat found/1-0/{finding.txt,mirror.c}").output(), finding.cause(), "int main");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--targets wasm32", "--pairs 0", "--models nowhere"})
  void aCampaignThatCannotRunSaysWhy(String options) throws IOException {
    Result result = attempt(CAMPAIGN + options);
    assertEquals(1, result.status());
    assertSays(result.errors(), "milestone: error: ", options.split(" ", -1)[1]);
  }
}
