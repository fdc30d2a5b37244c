package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code milestone tune} does to a user's build, from the command line. */
class TunedBuildsTest extends BuildWorkbench {
  private static final String TUNE = "milestone tune --quiet --objective size --trials 4 ";

  @Test
  void firmwareThatOverflowsItsFlashIsTunedUntilItFitsAndReplays() throws IOException {
    copy("firmware");
    String stockOutput =
        inProject("(" + firmwareBuild("Ninja", 65536) + ") >&2; " + QEMU + "out/firmware.elf");
    Path image = project().resolve("out/firmware.elf");
    long flash = ObjectSize.of(image).total() - 8;
    String build = firmwareBuild("Ninja", flash);
    assertSays(inProject("! (" + build + ") 2>&1"), "will not fit in region 'FLASH'");
    String tune = TUNE + "--artifact out/firmware.elf --build \"" + build + "\"";
    assertSays(inProject("! " + tune + " 2>&1"), "never used our compiler", "CMakeCache.txt");

    assertSays(
        inProject("rm out/CMakeCache.txt; " + tune + " --run true"),
        "stand-ins/versioned first in PATH",
        "only the exit status");
    assertTrue(ObjectSize.of(image).total() <= flash);
    assertSays(stockOutput, "refused 100");
    assertEquals(stockOutput, inProject(QEMU + "out/firmware.elf"));
    assertSays(inProject("cp out/firmware.bin tuned.bin; cmake --build out"), "no work to do");

    // Stock's objects go into ccache, which must not serve them under the plan.
    assertSays(inProject("! cmake --build out --clean-first 2>&1"), "will not fit");
    inProject(
        "MILESTONE_OPTIONS=plan=$PWD/plan.json cmake --build out --clean-first; cmp out/firmware.bin tuned.bin");
    inProject(
        "rm -r out; export PATH=$DIST/lib/milestone/stand-ins/versioned:$PATH MILESTONE_OPTIONS=plan=$PWD/plan.json; "
            + build
            + "; cmp out/firmware.bin tuned.bin");
  }

  @ParameterizedTest
  @CsvSource({
    "make CC=clang-19, ledger.stripped",
    "cmake -B out -G Ninja -DCMAKE_C_COMPILER=clang-19 && ninja -C out, out/ledger.stripped"
  })
  void afterAKillInATrialTheNextBuildGivesStock(String build, String program) throws IOException {
    copy("ledger");
    inProject(
        """
        cat >../build <<'END'
        %1$s || exit
        [ -f ../stock ] || cp %2$s ../stock
        cmp -s %2$s ../stock || { touch ../in-trial; sleep 100; }
        END
        %3$s --artifact %2$s --build 'sh ../build' >&2 &
        until [ -f ../in-trial ]; do kill -0 $!; sleep 0.1; done
        kill -9 $!
        wait $! || true
        cmp -s %2$s ../stock && exit 1
        sh -c '%1$s'
        cmp %2$s ../stock"""
            .formatted(build, program, TUNE));
  }

  @ParameterizedTest
  @CsvSource({"-DCMAKE_C_FLAGS=-flto", "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"})
  void cmakeFindsAnArchiverThatReadsOurBitcode(String lto) throws IOException {
    copy("ledger");
    inProject("CC=milestone-cc cmake -B out -G Ninja " + lto + "; ninja -C out parts");
    assertSays(inProject("llvm-nm-19 --print-armap out/libparts.a"), " in mix.c.o");
  }

  @Test
  void theTunerUnpacksNoLibraryThatAKillWouldLeaveBehind() throws IOException {
    copy("ledger");
    inProject(
        """
        mkdir ../tmp
        JDK_JAVA_OPTIONS=-Djava.io.tmpdir=../tmp milestone tune --build '$CC -O3 -c mix.c' \\
          --trials 1 --check 'ls ../tmp >>../seen'""");
    assertEquals("", Files.readString(folder.resolve("seen")));
  }

  @Test
  void aCacheThatAnswersInTheCompilersPlaceIsAnError() throws IOException {
    copy("ledger");
    String said =
        inProject(
            """
            echo 'if [ -f cached.o ]; then cp cached.o mix.o; else $CC -O2 -c mix.c; cp mix.o cached.o; fi' >build
            ! %s --build 'sh build' 2>&1"""
                .formatted(TUNE));
    assertSays(said, "the plan was not applied", "mix.o", "cache");
    assertFalse(Files.exists(project().resolve("plan.json")));
  }

  @Test
  void aBuildThatFailsOrIgnoresOurCompilerIsReportedAtOnce() throws IOException {
    copy("ledger");
    assertSays(inProject("! " + TUNE + "--build 'make CC=gcc' 2>&1"), "never used our compiler");
    assertSays(
        inProject("echo 'int broken(' >>mix.c; ! " + TUNE + "--build make 2>&1"),
        "exited with status 2",
        "mix.c:",
        "error: expected");
  }
}
