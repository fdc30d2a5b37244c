package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code preset=protean} through the real clang. */
class ProteanTest extends Workbench {
  /** A short sample, so that a short search also breeds and anneals. */
  private static final String PRESET = "preset=protean;iterations=12;initial-sample=4";

  private static String with(String options, String command) {
    return "MILESTONE_OPTIONS='%s;%s' %s".formatted(PRESET, options, command);
  }

  @ParameterizedTest
  @CsvSource({
    "clang++-19 -Oz $P/features/exceptions.cpp",
    "clang++-19 -Os -std=c++20 $P/features/coroutines.cpp"
  })
  void theProgramRunsAsStocksAndIsNoLarger(String command) throws IOException {
    assertTrue(compileBoth(with("", command)).evaluations() > 6);
    assertRunsAsStock("clang++-19");
  }

  @Test
  void aSequenceThatBeatsStockIsEmittedAndRepeats() throws IOException {
    String command = "clang-19 -Oz $CALCULATOR";
    compileSmaller(with("", command));
    assertRunsAsStock("clang-19");
    String again = command + " -Rpass=milestone $WITH -c -o again.o";
    assertSays(sh(with("threads=1", again)).errors(), "no-stock-passes subsequence-");
    assertSameBytes("ours.o", "again.o");
  }

  @Test
  void theSearchStopsWhenItsResultStopsChanging() throws IOException {
    String command = "clang-19 -Oz $P/programs/loops.c";
    assertEquals(12, compileBoth(with("", command)).evaluations());
    assertTrue(compileBoth(with("iterations=1000;patience=3", command)).evaluations() < 12);
  }

  @Test
  void codeThatAsksWhatTheOptimiserKnowsKeepsStocksPasses() throws IOException {
    assertEquals(0, compileBoth(with("", "clang-19 -Oz $P/features/constant_p.c")).evaluations());
    assertSameBytes("stock.o", "ours.o");
  }

  @Test
  void onlyASearchLoadsJenetics() throws IOException {
    sh(
        """
        cp -rs $DIST copy; cd copy
        for file in lib/libmilestone.so lib/milestone/jvm.options; do
          cp --remove-destination $DIST/$file $file
        done
        echo -Xlog:class+load:stderr >>lib/milestone/jvm.options""");
    String logged = "clang-19 -Oz -fpass-plugin=copy/lib/libmilestone.so -c $P/programs/loops.c";
    assertEquals(0, count(sh(logged).errors(), "io.jenetics"));
    assertTrue(count(sh(with("", logged)).errors(), "io.jenetics") > 0);
  }
}
