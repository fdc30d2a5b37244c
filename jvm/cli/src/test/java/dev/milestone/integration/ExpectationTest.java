package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.learn.SeedBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** How often blocks are expected to run, seen through the arithmetic that the features count. */
final class ExpectationTest extends ActionWorkbench {
  /** The train and validation kernels in floating point from which no recipe removes any. */
  static final List<String> KERNELS =
      List.of(
          "correlation",
          "fdtd-2d",
          "wave-2d",
          "trmm",
          "trisolv",
          "lu",
          "cholesky",
          "gram-schmidt",
          "seidel-2d",
          "red-black",
          "convolution",
          "fir");

  /** Only loops are vectorised, so that the lanes of a vector are known. */
  private static final String FLAGS = "-O3 -fno-slp-vectorize";

  /** Each kernel takes every so-manieth recipe, so that all recipes are tried in little time. */
  private static final int STRIDE = 7;

  private static FunctionState state(Compilation clang, Plan plan, String function) {
    Attempt attempt = clang.attempt(clang.lower(plan), new Views(false, true, false));
    return assertInstanceOf(Attempt.Measured.class, attempt).insight().states().get(function);
  }

  private static double column(FunctionState state, String name) {
    return state.features()[FeatureSet.functionColumn(name)];
  }

  /** A vector holds two doubles, unless the recipe asked for sixteen. */
  private static double flops(FunctionState state) {
    int widest = FeatureSet.loopColumn("vector_lanes");
    int lanes = state.loops().stream().anyMatch(loop -> loop[widest] == 16) ? 16 : 2;
    double percent = column(state, "run_scalar_flops") + lanes * column(state, "run_vector_flops");
    return column(state, "run_instructions") * percent / 100;
  }

  private double flops(String source) throws IOException {
    Path file = Files.writeString(folder.resolve("a.c"), source);
    try (Compilation clang = stopped(file, FLAGS)) {
      return flops(state(clang, Plan.STOCK, "f"));
    }
  }

  @ParameterizedTest
  @FieldSource("KERNELS")
  void aKernelDoesTheSameArithmeticUnderAnyRecipe(String kernel) throws IOException {
    String function = kernel.replace('-', '_');
    List<Recipe> book = SeedBook.all();
    try (Compilation clang = stopped(PROGRAMS.resolve("kernels/" + kernel + ".c"), FLAGS)) {
      double stock = flops(state(clang, Plan.STOCK, function));
      for (int i = KERNELS.indexOf(kernel) % STRIDE; i < book.size(); i += STRIDE) {
        Plan plan = new Plan(Recipe.STOCK, Map.of(function, book.get(i)));
        assertEquals(1, flops(state(clang, plan, function)) / stock, 0.15, book.get(i).toString());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          331   | void f(int n, double *a, double *b) { for (int i = 0; i < n; i++) a[i] = 3 * b[i]; }
          1000  | void f(double *a) { for (int i = 0; i < 1000; i++) a[i] *= 3; }
          331   | void f(double *a, double *end) { do *a *= 3; while (++a != end); }
          32    | void f(int from, int to, double *a) { while (from < to) a[from++] *= 3; }
          54615 | void f(int n, double *a) { for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) a[j] *= 3; }
          """)
  void aCountedLoopRunsItsNominalTrips(double trips, String source) throws IOException {
    assertEquals(trips, flops(source), trips * 0.03);
  }

  @Test
  void aLoopThatDataEndsRunsSomeDozenTimes() throws IOException {
    double trips =
        flops(
            """
            struct node { struct node *next; double value; };
            void f(struct node *n) { for (; n; n = n->next) n->value *= 3; }
            """);
    assertTrue(trips > 10 && trips < 70, "" + trips);
  }

  @Test
  void anAssertionThatTheNominalSizeWouldFailHidesNoWork() throws IOException {
    String source =
        """
        void f(int n, double *a) {
          if (n % 4) __builtin_trap();
          for (int i = 0; i < n; i++) a[i] *= 3;
        }
        """;
    assertEquals(331, flops(source), 40);
  }

  @Test
  void aBoundMayTakeThousandsOfStepsToCompute() throws IOException {
    String source =
        "void f(unsigned n, double *a) { %s for (int i = 0; i < n %% 8 + 200; i++) a[i] *= 3; }";
    assertEquals(204, flops(source.formatted("n = n * n + 1;".repeat(1500))), 5);
  }
}
