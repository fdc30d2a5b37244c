package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How `milestone tune` runs, checks and meters a program. */
class TuneMeasuringTest extends Workbench {
  private static final String TUNE =
      "$DIST/bin/milestone tune --quiet --build '$CC -O2 work.c -o work' ";

  /** True for the first build that runs, which is stock. */
  private static final String IS_STOCK = "{ [ -e first ] || cp work first; cmp -s work first; }";

  /** It works until the clock says stop, so no code is faster. */
  @BeforeEach
  void writeAProgramThatCannotBeImproved() throws IOException {
    Files.writeString(
        folder.resolve("work.c"),
        """
        #include <stdio.h>
        #include <time.h>
        unsigned cells[4000];
        int main(void) {
          while (clock() < CLOCKS_PER_SEC / 100)
            for (int i = 1; i < 4000; i++) cells[i] += cells[i - 1] * 3 + i;
          puts("done");
        }
        """);
  }

  @Test
  void aProgramThatCannotBeImprovedKeepsStock() throws IOException {
    String summary = sh(TUNE + "--run ./work --trials 3").output();
    assertSays(summary, "Nothing beat stock", "the plan is stock");
    sh("clang-19 -O2 work.c -o stock");
    assertSameBytes("stock", "work");
  }

  @Test
  void printedTimesOfAllRunsAddUp() throws IOException {
    script("bench", "./work; if " + IS_STOCK + "; then echo took $1 ms; else echo took $2 ms; fi");
    String summary =
        sh(TUNE
                + "--run './bench 300 100' --run './bench 500 300' --time-from 'took (\\d+)' --trials 2")
            .output();
    assertSays(summary, "800 ms", "400 ms");
  }

  @Test
  void aHangingCandidateIsRejectedAndItsProcessesEnd() throws IOException {
    script(
        "bench",
        "./work; "
            + IS_STOCK
            + " || [ $MILESTONE_COUNTS ] || { sleep 300 & echo $! >>hung; wait; }");
    String report = sh(TUNE + "--run ./bench --trials 2 --json").output();
    assertSays(report, "timed out");
    List<String> hung = Files.readAllLines(folder.resolve("hung"));
    assertFalse(hung.isEmpty());
    assertTrue(hung.stream().allMatch(id -> ProcessHandle.of(Long.parseLong(id)).isEmpty()));
    assertSameBytes("first", "work");
  }

  @Test
  void varyingOutputAsksForACheck() throws IOException {
    Result result = attempt(TUNE + "--run './work; echo $$'");
    assertEquals(1, result.status());
    assertSays(result.errors(), "varies", "--check");
  }

  @Test
  void energyComesFromRaplAndSaysSo() throws IOException {
    sh(
        "mkdir -p powercap/intel-rapl:0; cd powercap/intel-rapl:0; echo package-0 >name;"
            + " echo 0 >energy_uj; echo 10000000 >max_energy_range_uj");
    script(
        "bench",
        "./work; sleep 0.04; f=powercap/intel-rapl:0/energy_uj; read e <$f;"
            + " echo $(((e + 3000000) % 10000000)) >$f");
    String summary =
        sh("MILESTONE_POWERCAP=powercap " + TUNE + "--run ./bench --objective energy --trials 1")
            .output();
    assertSays(summary, "3 J", "measured: RAPL");
  }

  @Test
  void energyComesFromTheUsersMeterAndSaysSo() throws IOException {
    sh("echo 0 >meter");
    script("bench", "./work; sleep 0.04; read e <meter; echo $((e + 7)) >meter");
    String summary =
        sh(TUNE + "--run ./bench --energy-command 'cat meter' --objective energy --trials 1")
            .output();
    assertSays(summary, "7 J", "measured: --energy-command");
  }

  private void script(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), "#!/bin/sh\n" + text + "\n");
    sh("chmod +x " + name);
  }
}
