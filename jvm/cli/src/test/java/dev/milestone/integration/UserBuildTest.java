package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.build.Job;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.build.Variant;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.run.Binary;
import dev.milestone.lab.run.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserBuildTest extends BuildWorkbench {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          make -j2                                             | ledger     | mix.c
          cmake -B out && cmake --build out                    | out/ledger | mix.c
          cmake -B out -G Ninja && ninja -C out                | out/ledger | mix.c
          sh build.sh                                          | out/ledger | mix.c
          make CFLAGS='-O2 -flto' AR=llvm-ar-19                | ledger     | ledger
          """)
  void aTrialIsWhatItsPlanBuildsAndIsNeverReused(String command, String program, String job)
      throws IOException {
    copy("ledger");
    String state = "b2sum %1$s %1$s.stripped; ./%1$s".formatted(program);
    String asStock =
        "CC=milestone-cc MILESTONE_OPTIONS=plan=$PWD/plan.json sh -c \"" + command + "\" >&2; ";
    String tried;
    try (UserBuild build = open(command)) {
      String stock = inProject(state);
      assertTrue(job(build, job).symbols().contains(job.equals("mix.c") ? "mix" : "main"));
      Map<Job, Variant> variants = small(build, job);
      Binary trial = ready(build.build(variants));
      tried = inProject(state);
      assertEquals(1, tried.lines().filter(stock::contains).count(), "only the sum is as stock's");
      assertTrue(trial.bytes() < build.stock().bytes());
      assertEquals(
          -1,
          Files.mismatch(
              trial.images().get(project().resolve(program + ".stripped")),
              project().resolve(program)));

      // Nothing of ours has run since the build, just as if we had been killed.
      writePlan(build, Map.of());
      assertEquals(stock, inProject(asStock + state));
      trial.activate();
      assertEquals(tried, inProject(state));
      assertEquals(List.of(), trial.disturbed());
      assertEquals(stock, inProject(asStock + state));
      assertEquals(2, trial.disturbed().size());

      assertEquals(trial.digest(), ready(build.install(writePlan(build, variants))).digest());
      build.stock().activate();
      assertEquals(stock, inProject(state));
      build.keep();
    }
    assertEquals(tried, inProject(state));
    assertEquals("", inProject("find . -type f ! -newermt 1971-01-01"));
  }

  @Test
  void aTrialLeavesColdFilesAloneAndACheckThatBuildsGetsItsObjects() throws IOException {
    copy("ledger");
    try (UserBuild build = open("make")) {
      assertEquals(
          List.of("main.c", "mix.c", "report.c", "seed.c"),
          build.jobs().stream().map(Job::name).toList());
      String cold = "stat -c '%n %z' main.o report.o seed seed.h *.c *.h";
      String before = inProject(cold);
      Binary trial = ready(build.build(small(build, "mix.c")));
      assertEquals(before, inProject(cold));

      for (Binary binary : List.of(build.stock(), trial, build.stock())) {
        binary.activate();
        Shell.Result check =
            new Shell(project()).run("make test", binary.environment(), Shell.NO_LIMIT);
        assertTrue(check.succeeded(), check.transcript());
        assertEquals(List.of(), binary.disturbed());
      }
      Path image = trial.images().get(project().resolve("ledger"));
      build.release(trial);
      assertFalse(Files.exists(image));
      assertTrue(build.stock().images().values().stream().allMatch(Files::exists));
    }
  }

  @Test
  void theIdentityFollowsHeadersAndFlagsButNotDatesOrWhatWasBuiltBefore() throws IOException {
    copy("ledger");
    String first = identity("make");
    inProject(
        "touch *.h; make CC=gcc; chmod +x seed; cp -p seed unrelated; touch -d 2001-01-01 unrelated");
    assertEquals(first, identity("make"));
    assertEquals("2001\n", inProject("date -r unrelated +%Y"));
    inProject("sed -i s/1000/999/ ledger.h");
    String edited = identity("make");
    inProject("sed -i s/-O2/-O3/ Makefile");
    assertEquals(3, Set.of(first, edited, identity("make")).size());
  }

  private String identity(String command) throws IOException {
    try (UserBuild build = open(command)) {
      assertEquals(4, build.jobs().size());
      return build.identity();
    }
  }

  @Test
  void aCopyBehindAStampFileAndAStrippedLinkStillFollowTheTrial() throws IOException {
    copy("ledger");
    inProject(
        """
        printf '%s\\n' 'stamp: program; cp program installed; touch stamp' \
          'program: mix.c; clang-19 -O2 -s -DSEED=1 main.c mix.c report.c -o program' >Makefile
        touch seed.h""");
    try (UserBuild build = open("make")) {
      Binary trial = ready(build.build(small(build, "mix.c")));
      inProject("cmp program installed");
      assertNotEquals(build.stock().digest(), trial.digest());
      assertSays(
          inProject("nm '" + trial.images().get(project().resolve("installed")) + "'"), " T mix");
    }
  }

  @Test
  void aLinkBehindAStampFileStillFollowsTheTrial() throws IOException {
    copy("ledger");
    inProject(
        "touch seed.h; echo 'stamp: main.o mix.o report.o; $(CC) $^ -o ledger; touch $@' >Makefile");
    try (UserBuild build = open("make CFLAGS='-O2 -DSEED=1'")) {
      assertTrue(ready(build.build(small(build, "mix.c"))).bytes() < build.stock().bytes());
    }
  }

  @Test
  void aCommandThatCompilesAndLinksUnderLtoIsOneJob() throws IOException {
    copy("ledger");
    inProject("echo '#define SEED 7' >seed.h; cp $P/programs/answer.S .");
    try (UserBuild build = open("$CC -O2 -flto main.c mix.c report.c answer.S -o ledger")) {
      assertEquals(List.of("ledger"), build.jobs().stream().map(Job::name).toList());
      Map<Job, Variant> variants = small(build, "ledger");
      assertEquals(List.of(), build.stock().disturbed());
      Binary trial = ready(build.build(variants));
      assertTrue(trial.bytes() < build.stock().bytes());
      assertEquals(trial.digest(), ready(build.install(writePlan(build, variants))).digest());
    }
  }

  @Test
  void temporaryObjectsAMovedProgramAndTheTimeInAMacroDoNotHideAStep() throws IOException {
    copy("ledger");
    String script =
        """
        set -e; t=$(mktemp -d -p ..); touch seed.h
        for name in main mix report; do $CC -O2 -DSEED=1 "-DAT=$(date +%T.%N)" -c $name.c -o $t/$name.o; done
        $CC $t/*.o -o draft; mv draft ledger; rm -r $t""";
    try (UserBuild build = open(script)) {
      Binary trial = ready(build.build(small(build, "mix.c")));
      assertEquals(ObjectSize.of(project().resolve("ledger")).total(), trial.bytes());
      assertTrue(trial.bytes() < build.stock().bytes());
    }
  }

  @Test
  void firmwareThatOverflowsHasTheSizeThatItWouldHaveInALargerFlash() throws IOException {
    copy("firmware");
    Path image = Path.of("out/firmware.elf");
    long stock;
    long small;
    try (UserBuild build =
        UserBuild.open(firmwareBuild("Unix Makefiles", 65536), project(), image)) {
      assertTrue(build.stockLinks() && build.needsFullLto());
      stock = build.stock().bytes();
      small = ready(build.build(small(build, image.toString()))).bytes();
    }
    try (UserBuild build =
        UserBuild.open(
            firmwareBuild("Unix Makefiles", Math.min(small, stock) - 8), project(), image)) {
      assertFalse(build.stockLinks());
      assertEquals(stock, build.stock().bytes());
      Built built = build.build(small(build, image.toString()));
      assertEquals(small, assertInstanceOf(Built.TooLarge.class, built, built.toString()).bytes());
    }
  }

  @Test
  void aSecondTunerIsRefusedAndAnEditEndsTheRun() throws IOException {
    copy("ledger");
    try (UserBuild build = open("make")) {
      assertSays(
          assertThrows(MilestoneException.class, () -> open("make")).getMessage(),
          "another `milestone tune`");
      Map<Job, Variant> variants = small(build, "mix.c");
      inProject("touch ledger.h");
      ready(build.build(variants));
      inProject("echo '// more' >>ledger.h");
      assertSays(
          assertThrows(MilestoneException.class, () -> build.build(variants)).getMessage(),
          "ledger.h changed");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          make CC=gcc                                       |        | make CC=milestone-cc
          cmake -B out -DCMAKE_C_COMPILER=gcc               |        | CMakeCache.txt is configured for /usr/bin/gcc
          $CC -c mix.c                                      |        | at -O0
          $CC -O2 -c main.c                                 |        | 'seed.h' file not found
          $CC -O2 -c mix.c                                  | mix.h  | mix.h was not built
          $CC -O2 -c mix.c                                  | mix.c  | mix.c is no linked image
          touch -d @1 mix.c && $CC -O2 -c mix.c             |        | mix.c is dated 1970
          """)
  void aBuildThatCannotBeTunedSaysWhy(String command, @Nullable String artifact, String message)
      throws IOException {
    copy("ledger");
    Path image = artifact == null ? null : Path.of(artifact);
    assertSays(
        assertThrows(MilestoneException.class, () -> UserBuild.open(command, project(), image))
            .getMessage(),
        message);
  }
}
