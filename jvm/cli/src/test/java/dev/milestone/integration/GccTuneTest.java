package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.build.Toolchain;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** {@code milestone tune --compiler gcc} on a user's build. */
class GccTuneTest extends BuildWorkbench {
  private static final String TUNE = "milestone tune --compiler gcc --quiet --json ";

  @Test
  void aMakefileThatNamesCcIsTunedForSizeAndReplaysTheMeasuredBytes() throws IOException {
    copy("ledger");
    JsonObject report =
        JsonParser.parseString(inProject(TUNE + "--build 'make CC=cc' --check ./ledger --trials 5"))
            .getAsJsonObject();
    JsonObject result = report.getAsJsonObject("result");
    assertTrue(result.get("sizeRatio").getAsDouble() < 1, result.toString());
    assertEquals(
        result.get("bytes").getAsLong(),
        ObjectSize.of(project().resolve("ledger")).total()
            + ObjectSize.of(project().resolve("seed")).total());
    assertSays(result.get("replay").getAsString(), "stand-ins/gcc");
    assertSays(inProject("readelf -p .comment mix.o"), "GCC");
    assertEquals(
        "",
        inProject(
            "cp ledger tuned; rm *.o *.a ledger; MILESTONE_OPTIONS=plan=$PWD/plan.json"
                + " make -s CC=milestone-cc 2>&1; cmp ledger tuned"));
  }

  @Test
  void aCommandThatCompilesAndLinksIsTunedForSpeedWithoutTheSwitchesLeftOut() throws IOException {
    copy("ledger");
    inProject(
        """
        mkdir include; echo '#define ROUNDS 3000' >include/rounds.h
        cat >bench.cc <<'END'
        #include <rounds.h>
        extern "C" int printf(const char *, ...);
        unsigned cells[4096];
        int main(int count, char **) {
          for (int round = 0; round < ROUNDS; round++)
            for (int i = 0; i < 4095 + count; i++) cells[i] += i ^ round;
          printf("%u\\n", cells[77]);
        }
        END
        """);
    String report =
        inProject(
            TUNE
                + "--build 'CPATH=include g++ -Os -g bench.cc -x c report.c -o bench' --run ./bench"
                + " --trials 2 --without=-funroll");
    JsonObject first =
        JsonParser.parseString(report)
            .getAsJsonObject()
            .getAsJsonArray("course")
            .get(0)
            .getAsJsonObject();
    assertTrue(first.get("rejection").isJsonNull(), first.toString());
    assertSays(first.get("plan").toString(), "bench.cc", "-O3");
    assertEquals(0, count(report, "-funroll"), report);
  }

  @Test
  void aGccOfAnotherNameIsTunedAndReplayedUnderThatName() throws IOException {
    copy("ledger");
    inProject(
        """
        mkdir tools; printf '#!/bin/sh\\nexec gcc -DBOARD=3 "$@"\\n' >tools/board-gcc; chmod +x tools/*
        export PATH=$PWD/tools:$PATH XDG_CACHE_HOME=$PWD/tools
        echo 'int board = BOARD;' >>mix.c
        milestone tune --compiler board-gcc --build 'board-gcc -O2 -c mix.c' --artifact mix.o --trials 1
        board-gcc -O2 -c mix.c -o stock.o
        MILESTONE_OPTIONS=plan=$PWD/plan.json milestone-cc -O2 -c mix.c -o replayed.o
        cmp mix.o replayed.o
        """);
    assertTrue(
        ObjectSize.of(project().resolve("mix.o")).total()
            < ObjectSize.of(project().resolve("stock.o")).total());
  }

  @Test
  void aBuildWithLinkTimeOptimisationSaysWhyItHasNothingToTune() throws IOException {
    copy("ledger");
    assertSays(
        String.valueOf(
            assertThrows(
                    MilestoneException.class,
                    () -> UserBuild.open("$CC -O2 -flto -c mix.c", project(), null, Toolchain.GCC))
                .getMessage()),
        "nothing to tune",
        "-flto");
  }
}
