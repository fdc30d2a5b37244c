package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.LoopActions.Family;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The actions that restructure loops. */
class NestsTest extends ActionWorkbench {
  private static final Path NESTS = PROGRAMS.resolve("sites/nests.c");
  private static final String FLAGS = "-O3 -ffunction-sections";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "polly polly-jam-4x2 version",
        "polly polly-jam-2 polly-reschedule polly-rows-4 polly-fuse",
        "polly polly-stripmine",
        "version split vectorise-4"
      })
  void everyNestGivesStocksBitsHoweverItsArraysOverlap(String recipe) throws IOException {
    try (Compilation clang = stopped(NESTS, FLAGS)) {
      Measurement stock = build(clang, Plan.STOCK, "stock.o");
      assertEquals(stock.imports(), build(clang, everywhere(clang, recipe), "ours.o").imports());
    }
    assertTrue(functionsThatDiffer("stock.o", "ours.o").contains("sweeps"));
    assertEquals(run("stock.o"), run("ours.o"));
  }

  @Test
  void nestsThatPollyMisjudgesGiveStocksBits() throws IOException {
    try (Compilation clang = stopped(PROGRAMS.resolve("sites/misjudged.c"), FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, everywhere(clang, "polly polly-jam-4 polly-fuse-all"), "ours.o");
    }
    List<String> checked = List.of("chosen", "shared_address", "either", "retyped", "three_lives");
    assertTrue(functionsThatDiffer("stock.o", "ours.o").containsAll(checked));
    assertEquals(run("stock.o"), run("ours.o"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"vectorise-4", "interleave-2"})
  void aHintKeepsItsChecksForOverlapHoweverMany(String recipe) throws IOException {
    List<Integer> arrays = IntStream.range(0, 12).boxed().toList();
    StringBuilder source = new StringBuilder("int printf(const char *, ...);\n");
    source.append("__attribute__((noinline)) void f(int n, unsigned **p) {\n");
    arrays.forEach(
        k -> source.append("unsigned *a%1$d = p[%1$d], *b%1$d = p[%1$d + 12];\n".formatted(k)));
    source.append("for (int i = 0; i < n; i++) {\n");
    arrays.forEach(k -> source.append("a%1$d[i] = 3 * b%1$d[i] + 1;\n".formatted(k)));
    source.append(
        """
        }}
        unsigned data[12][65], *p[24];
        __attribute__((optnone)) int main(void) {
          for (int k = 0; k < 12; k++) p[k] = (p[k + 12] = data[k]) + 1;
          f(64, p);
          printf("%u", data[5][40]);
        }
        """);
    try (Compilation clang = stopped(Files.writeString(folder.resolve("many.c"), source), FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, only("f", recipe), "ours.o");
    }
    assertTrue(functionsThatDiffer("stock.o", "ours.o").contains("f"));
    assertEquals(run("stock.o"), run("ours.o"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "interleave-4",
        "interleave-2@loop#2",
        "version vectorise-16",
        "polly polly-reschedule polly-rows-16 interleave-4"
      })
  void aHintKeepsToTheDistanceOfARecurrence(String recipe) throws IOException {
    StringBuilder source = new StringBuilder("int printf(const char *, ...);\n");
    StringBuilder main = new StringBuilder("__attribute__((optnone)) int main(void) {\n");
    for (int distance : new int[] {2, 3, 4, 8, 17}) {
      source.append(
          """
          __attribute__((noinline)) void f%1$d(int n, unsigned a[][99]) {
            for (int i = 1; i < n; i++)
              for (int j = %1$d; j < 99; j++) a[i][j] = 3 * a[i][j - %1$d] + a[i - 1][j] + j;
          }
          unsigned a%1$d[9][99];
          """
              .formatted(distance));
      main.append("f%1$d(9, a%1$d); printf(\"%%u \", a%1$d[8][80]);\n".formatted(distance));
    }
    Path file = Files.writeString(folder.resolve("near.c"), source.append(main).append("}\n"));
    try (Compilation clang = stopped(file, FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, everywhere(clang, recipe), "ours.o");
    }
    assertEquals(run("stock.o"), run("ours.o"));
  }

  @Test
  void theVectoriserKeepsTheOrderWithinAnIterationOfAParallelLoop() throws IOException {
    try (Compilation clang = stopped(PROGRAMS.resolve("sites/misjudged.c"), FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, only("paired", "polly polly-jam-4x2 version"), "ours.o");
    }
    assertEquals(Set.of("paired"), functionsThatDiffer("stock.o", "ours.o"));
    assertEquals(run("stock.o"), run("ours.o"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"polly polly-jam-2 version", "version split vectorise-16"})
  void aFusedMultiplyAddWhoseFactorsCouldBecomeConstantsRoundsAsStocksDoes(String recipe)
      throws IOException {
    assumeTrue(Files.readString(Path.of("/proc/cpuinfo")).contains(" avx2 "));
    Path source =
        Files.writeString(
            folder.resolve("ramp.c"),
            """
            int printf(const char *, ...);
            double x[4096], y[64];
            __attribute__((noinline)) void f(long n, double *a, double *b) {
              for (long j = 0; j < n; j++)
                for (long i = 1; i < 62; i++) a[i * 64 + j] = i * 0.3 + b[j];
            }
            __attribute__((optnone)) int main(void) {
              for (int i = 0; i < 64; i++) y[i] = 1.0 / (i + 3);
              f(40, x, y);
              for (int i = 0; i < 4096; i++) printf("%a\\n", x[i]);
            }
            """);
    try (Compilation clang = stopped(source, FLAGS + " -march=x86-64-v3")) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, only("f", recipe), "ours.o");
    }
    assertEquals(run("stock.o"), run("ours.o"));
  }

  @Test
  void aNestThatPollyWouldTakeMinutesToModelIsLeftAlone() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("quotients.c"),
            """
            #define FOR(i, from, to) for (int i = from; i < to; i++)
            void f(int n, int m, int p, int *a, int *b) {
              FOR(i, 0, n) FOR(j, i / 3, m) FOR(k, j / 5, p) FOR(l, (k + i) / 7, n)
                if ((i + j) % 3 && (k + 2 * l) % 5 != 1)
                  a[i / 2 * 1000 + (j + l) % 11 + k / 3 * 64] += b[(l + k) / 4 + j % 7 * 100];
            }
            """);
    assertFalse(pollyTakes(source, "", List.of("f")));
  }

  /**
   * Interchange, jamming and splitting allow vectors, and versioning takes a store out of its loop.
   */
  @ParameterizedTest
  @CsvSource({
    "columns, polly, mulpd, 1",
    "row_sums, polly polly-jam-8, addpd, 4",
    "in_memory, version, (?:addsd\\s+\\S*\\(.*\\n\\s*){4}, 1",
    "turning, split, divpd, 1",
    "delayed, vectorise-16, subpd, 8"
  })
  void aTransformationShowsInTheCode(String function, String recipe, String pattern, int least)
      throws IOException {
    try (Compilation clang = stopped(NESTS, FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, only(function, recipe), "ours.o");
    }
    assertEquals(Set.of(function), functionsThatDiffer("stock.o", "ours.o"));
    assertTrue(count(code("stock.o").getOrDefault(function, ""), pattern) < least);
    assertTrue(count(code("ours.o").getOrDefault(function, ""), pattern) >= least);
  }

  @Test
  void eachChoiceOfPollysGivesOtherCodeAndTheSameBits() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("choices.c"),
            """
            int printf(const char *, ...);
            double x[40][40], y[40][40], z[40][40];
            __attribute__((noinline)) void f(int n) {
              for (int k = 0; k < n; k++) {
                for (int i = 1; i < n; i++)
                  for (int j = 1; j < n; j++) x[i][j] = x[i][j - 1] / 3 + y[k][j];
                for (int i = 1; i < n; i++)
                  for (int j = 1; j < n; j++) z[k][i] += x[i][j] * y[j][i];
              }
            }
            __attribute__((optnone)) int main(void) {
              for (int i = 0; i < 1600; i++) y[i / 40][i % 40] = 1.0 / (i + 1);
              f(39);
              for (int i = 0; i < 1600; i++) printf("%a\\n", z[i / 40][i % 40]);
            }
            """);
    List<String> choices =
        List.of(
            "",
            "polly-jam-2",
            "polly-jam-4",
            "polly-inner-parallel",
            "polly-rows-4",
            "polly-tile-16",
            "polly-fuse",
            "polly-fuse-all",
            "polly-stock polly-tile-16",
            "polly-stripmine polly-tile-16");
    Set<String> seen = new HashSet<>();
    try (Compilation clang = stopped(source, FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      String expected = run("stock.o");
      for (String choice : choices) {
        build(clang, only("f", "polly " + choice), "ours.o");
        assertTrue(seen.add(code("ours.o").get("f")), choice + " changes nothing");
        assertEquals(expected, run("ours.o"), choice);
      }
    }
  }

  @Test
  void oneFunctionsChoicesReachNoOtherAndTheRealCompileRepeatsThem() throws IOException {
    Map<String, Recipe> recipes = new HashMap<>();
    recipes.put("triangle", Recipe.parse("polly polly-stock"));
    try (Compilation clang = stopped(NESTS, FLAGS)) {
      build(clang, new Plan(Recipe.STOCK, recipes), "alone.o");
      recipes.put("columns", Recipe.parse("polly polly-jam-8 polly-stripmine polly-tile-16"));
      Plan both = new Plan(Recipe.STOCK, recipes);
      build(clang, both, "both.o");
      clang.finish(both);
    }
    assertEquals(Set.of("columns"), functionsThatDiffer("alone.o", "both.o"));
    assertArrayEquals(bytes("both.o"), bytes("planned.o"));
  }

  @Test
  void pollyKeepsOutOfWhatItCouldGetWrong() throws IOException {
    List<String> kept = List.of("kept_volatile", "kept_pragma", "kept_narrow", "kept_assumption");
    assertTrue(pollyTakes(NESTS, "", List.of("columns")));
    assertFalse(pollyTakes(NESTS, "", kept));
  }

  @ParameterizedTest
  @CsvSource({
    "true, -fno-math-errno",
    "false, -fno-math-errno -fveclib=libmvec",
    "false, -fno-math-errno -frounding-math",
    "false, -fmath-errno",
    "false, -fno-math-errno -mllvm -polly-ignore-aliasing",
    "true, -fno-math-errno --target=aarch64-linux-gnu",
    "false, -fno-math-errno --target=armv7a-linux-gnueabihf -mfpu=neon",
    "false, -fno-math-errno --target=i386-linux-gnu -march=i486"
  })
  void pollyKeepsOutWhereTheFlagsLetOrderShow(boolean takes, String flags) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("waves.c"),
            """
            void f(float a[restrict][64], float b[restrict][64]) {
              for (int j = 0; j < 64; j++)
                for (int i = 0; i < 999; i++) a[i][j] = __builtin_sinf(b[i][j]);
            }
            """);
    assertEquals(takes, pollyTakes(source, flags, List.of("f")));
  }

  @Test
  void theOpeningsAreInTheOrderOfTheirFamilies() {
    Family hints = LoopActions.families().get(LoopActions.families().size() - 1);
    for (Recipe opening : LoopActions.openings()) {
      String hint =
          opening.actions().stream().filter(hints.actions()::contains).findAny().orElse(null);
      assertEquals(opening, LoopActions.with(opening, hints, hint));
    }
  }

  @Test
  void llvmsInterchangeStaysOutWhileItMiscompiles() throws IOException {
    String flags = " -O1 $P/withdrawn/loop_interchange.c";
    sh("clang-19" + flags + "; ./a.out; clang-19 -mllvm -enable-loopinterchange" + flags);
    assertEquals(1, attempt("./a.out").status());
    assertFalse(LoopActions.all().toString().contains("loop-interchange"));
  }

  /** Whether any of the functions gets code of Polly's, whose blocks it names. */
  private boolean pollyTakes(Path source, String flags, List<String> functions) throws IOException {
    Map<String, Recipe> recipes = new HashMap<>();
    functions.forEach(function -> recipes.put(function, Recipe.parse(LoopActions.POLLY)));
    try (Compilation clang = stopped(source, "-O3 -S -fno-discard-value-names " + flags)) {
      clang.finish(new Plan(Recipe.STOCK, recipes));
    }
    return count(Files.readString(folder.resolve("planned.o")), "%polly\\.") > 0;
  }
}
