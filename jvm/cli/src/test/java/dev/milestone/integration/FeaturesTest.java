package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The feature set, as a compile's attempts report it. */
final class FeaturesTest extends Workbench {
  private static final Path KNOWN = PROGRAMS.resolve("sites/known_loops.c");
  private static final Views STATES = new Views(false, true, false);

  /** A function, and what the source says of its hottest loop. */
  private static final String FACTS =
      """
      scale depth=1 unit_loads_0=1 unit_stores_0=1 element_bytes=4 flops=1 arrays=2 lines_0=0.125
      column_sums row_loads_0=1 unit_loads_1=1 invariant_stores_0=1 unit_stores_1=1 outer_vector=1
      column_sums float_reductions=1 stored_reductions=1 latency=4 may_overlap=1 affine_nest=1
      flat_transpose row_loads_0=1 unit_loads_1=1 row_stores_1=1 may_overlap=0 triangular_levels=0
      upper_triangle triangular_levels=1 invariant_loads_1=1 row_loads_1=1 in_place_arrays=1
      smear depth=3 time_loop=1 scans=1 latency=4 carried_outside=1 skewed_dependences=1
      echo divides=1 unit_stores_0=1 float_reductions=0
      every_third short_loads_0=1 short_stores_0=1 scans=0
      histogram unit_loads_0=1 irregular_loads_0=1 irregular_stores_0=1 affine_depth=0
      total chases=1 integer_reductions=1 irregular_loads_0=2 latency=5
      two_halves counter_tests=1 data_branches=0 affine_depth=0
      find exits=2 affine_depth=0
      """;

  private static Map<String, FunctionState> states(Compilation clang) {
    Attempt attempt = clang.attempt(clang.lower(Plan.STOCK), STATES);
    Attempt.Measured measured = assertInstanceOf(Attempt.Measured.class, attempt);
    assertNull(measured.graph());
    return measured.insight().states();
  }

  private Map<String, FunctionState> states(Path source, String flags) throws IOException {
    try (Compilation clang = stopped(source, flags)) {
      return states(clang);
    }
  }

  private static FunctionState of(Map<String, FunctionState> states, String function) {
    return Objects.requireNonNull(states.get(function), function);
  }

  private static float loop(FunctionState state, String column) {
    return state.loops().get(0)[FeatureSet.loopColumn(column)];
  }

  private static float own(FunctionState state, String column) {
    return state.features()[FeatureSet.functionColumn(column)];
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-O2 -fno-unroll-loops -fno-vectorize -fno-slp-vectorize",
        "-O3",
        "-O3 --target=aarch64-linux-gnu"
      })
  void aLoopReadsAsItsSourceHoweverItWasUnrolledOrVectorised(String flags) throws IOException {
    Map<String, FunctionState> states = states(KNOWN, flags);
    StringBuilder wrong = new StringBuilder();
    for (String line : FACTS.lines().toList()) {
      String[] words = line.split("[ =]", 0);
      for (int word = 1; word < words.length; word += 2) {
        float found = loop(of(states, words[0]), words[word]);
        if (Math.abs(found - Float.parseFloat(words[word + 1])) > 0.01) {
          wrong.append(words[0]).append(' ').append(words[word]).append('=').append(found + "\n");
        }
      }
    }
    assertEquals("", wrong.toString());
  }

  @Test
  void widerVectorsDoTheSameElementsWithLessWork() throws IOException {
    FunctionState scalar = of(states(KNOWN, "-O3 -fno-vectorize -fno-unroll-loops"), "scale");
    FunctionState wide = of(states(KNOWN, "-O3 -march=x86-64-v3"), "scale");
    assertEquals(1, loop(scalar, "missed_vector"));
    assertEquals(0, loop(scalar, "overlap_checked"));
    assertEquals(128, own(scalar, "vector_register_bits"));
    assertEquals(256, own(wide, "vector_register_bits"));
    assertEquals(8, loop(wide, "vector_lanes"));
    assertEquals(32, loop(wide, "elements"));
    assertEquals(1, loop(wide, "overlap_checked"));
    assertEquals(1, loop(wide, "trips_0") / loop(scalar, "trips_0"), 0.15);
    assertTrue(wide.work() < scalar.work() / 3);
  }

  @Test
  void aRecurrenceThroughMemoryHasItsDistance() throws IOException {
    FunctionState echo = of(states(KNOWN, "-O1"), "echo");
    assertEquals(1, loop(echo, "memory_recurrences"));
    assertEquals(3, loop(echo, "recurrence_distance"));
    assertEquals((5 + 16 + 4) / 3.0, loop(echo, "latency"), 0.01);
  }

  @Test
  void entriesFlowDownTheCallGraph() throws IOException {
    Map<String, FunctionState> states = states(KNOWN, "-O2");
    assertEquals(1, of(states, "hundred_calls").entries());
    assertEquals(100, of(states, "leaf").entries(), 1);
    assertEquals(10, of(states, "descend").entries(), 0.1);
    assertEquals(1, own(of(states, "descend"), "is_recursive"));
    assertEquals(0, own(of(states, "hundred_calls"), "is_recursive"));
    assertEquals(3, own(of(states, "hundred_calls"), "callees"));
    assertTrue(of(states, "give_up").entries() < 0.001);
  }

  @Test
  void aProfileGivesTheEntries() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("a.c"),
            """
            volatile int times = 777;
            __attribute__((noinline)) int often(void) { return times; }
            int never(void) { return times + 1; }
            int main(void) { for (int i = 0; i < times; i++) often(); }
            """);
    sh(
        "clang-19 -O2 -fprofile-generate a.c -o a; LLVM_PROFILE_FILE=a.raw ./a;"
            + " llvm-profdata-19 merge a.raw -o a.profdata");
    Map<String, FunctionState> states =
        states(source, "-O2 -fprofile-use=" + folder.resolve("a.profdata"));
    assertEquals(777, of(states, "often").entries());
    assertEquals(0, of(states, "never").entries());
  }

  @Test
  void debugInformationChangesNoFeature() throws IOException {
    for (Path source : new Path[] {KNOWN, PROGRAMS.resolve("features/exceptions.cpp")}) {
      try (Compilation plain = stopped(source, "-O3");
          Compilation debug = stopped(source, "-O3 -g")) {
        assertSameStates(states(plain), states(debug));
        assertSameStates(plain.inputStates(), debug.inputStates());
      }
    }
  }

  private static void assertSameStates(
      Map<String, FunctionState> expected, Map<String, FunctionState> actual) {
    assertTrue(expected.size() > 1);
    assertEquals(expected.keySet(), actual.keySet());
    expected.forEach(
        (name, state) -> {
          assertArrayEquals(state.features(), of(actual, name).features(), name);
          assertArrayEquals(state.loops().toArray(), of(actual, name).loops().toArray(), name);
        });
  }

  @Test
  void collectingChangesNoByte() throws IOException {
    sh("clang-19 -O3 -c $CALCULATOR -o stock.o");
    try (Compilation clang = stopped(CALCULATOR, "-O3")) {
      assertTrue(own(of(clang.inputStates(), "main"), "allocas") > 0);
      clang.attempt(clang.lower(Plan.STOCK), false);
      byte[] without = clang.lastObject();
      assertTrue(without.length > 0 && of(states(clang), "main").work() > 0);
      assertArrayEquals(without, clang.lastObject());
      clang.finish(Plan.STOCK);
    }
    assertSameBytes("stock.o", "planned.o");
  }

  @Test
  void aModelSeesNothingOfTheRestOfTheModule() throws IOException {
    Path alone = Files.writeString(folder.resolve("a.c"), "int f(int x) { return x * x; }\n");
    FunctionState first = of(states(alone, "-O2"), "f");
    Files.writeString(alone, Files.readString(alone) + Files.readString(KNOWN));
    FunctionState second = of(states(alone, "-O2"), "f");
    assertEquals(1, own(first, "module_functions"));
    assertTrue(own(second, "module_functions") > 10);
    assertArrayEquals(
        FeatureSet.scaledFunction(first.features()), FeatureSet.scaledFunction(second.features()));
  }
}
