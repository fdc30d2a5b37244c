package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.host.Views;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** llvm-mca's estimate, as an attempt reports it. */
final class CyclesTest extends ActionWorkbench {
  private static final Views CYCLES = new Views(false, false, true);
  private static final String PLAIN_LOOPS = "-O2 -fno-unroll-loops -fno-vectorize";

  private static Map<String, Double> cycles(Compilation clang, Plan plan) {
    Attempt attempt = clang.attempt(clang.lower(plan), CYCLES);
    return assertInstanceOf(Attempt.Measured.class, attempt).insight().cycles();
  }

  private Map<String, Double> cycles(String source, String flags) throws IOException {
    try (Compilation clang = stopped(Files.writeString(folder.resolve("a.c"), source), flags)) {
      Map<String, Double> cycles = cycles(clang, Plan.STOCK);
      clang.finish(Plan.STOCK);
      assertEquals("", clang.diagnostics());
      return cycles;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64, skylake, s = s * a[i] + 1",
    "x86_64, znver3, s = s * a[i] + 1",
    "x86_64, skylake, a[i] = a[i] * s + a[i + 1] / 3",
    "aarch64, cortex-a55, s = s * a[i] + 1"
  })
  void aLoopTakesTheCyclesThatLlvmMcaGivesIt(String arch, String cpu, String body)
      throws IOException {
    String flags =
        "%s --target=%s-linux-gnu -m%s=%s"
            .formatted(PLAIN_LOOPS, arch, arch.equals("x86_64") ? "arch" : "cpu", cpu);
    String source =
        "double f(double *a, double s) { for (int i = 0; i < 1000; i++) %s; return s; }"
            .formatted(body);
    double ours = cycles(source, flags).get("f");
    String theirs =
        sh("""
            clang-19 %s -S a.c -o - | sed -n '/^.LBB0_1:/,/[[:space:]].LBB0_1$/p' |
              llvm-mca-19 -mtriple=%s -mcpu=%s -iterations=1000 | sed -n 's/Total Cycles://p'
            """
                .formatted(flags, arch, cpu))
            .output();
    assertEquals(1, ours / Double.parseDouble(theirs), 0.05);
  }

  @Test
  void aProfileSetsTheWeights() throws IOException {
    String source =
        """
        #include <stdlib.h>
        __attribute__((noinline)) double f(double s, int n) {
          for (int i = 0; i < n; i++) s = s * s + 0.1;
          return s;
        }
        int main(int count, char **words) {
          double s = 0;
          for (int i = 0; i < 100; i++) s = f(s, atoi(words[1]));
          return s > 1;
        }
        """;
    Files.writeString(folder.resolve("a.c"), source);
    sh(
        """
        clang-19 -O2 -fprofile-generate a.c -o counted
        for n in 50 5000; do
          LLVM_PROFILE_FILE=$n.raw ./counted $n; llvm-profdata-19 merge $n.raw -o $n.profdata
        done
        """);
    String flags = PLAIN_LOOPS + " -fprofile-use=" + folder;
    double few = cycles(source, flags + "/50.profdata").get("f");
    double many = cycles(source, flags + "/5000.profdata").get("f");
    assertEquals(100, many / few, 10);
  }

  @Test
  void codeForWhichCyclesAreAskedIsTheSameCode() throws IOException {
    try (Compilation clang = stopped(CALCULATOR, "-O3 -g")) {
      Attempt.Measured plain = (Attempt.Measured) clang.attempt(clang.lower(Plan.STOCK), false);
      assertEquals(Map.of(), plain.insight().cycles());
      byte[] object = clang.lastObject();
      Map<String, Double> cycles = cycles(clang, Plan.STOCK);
      assertArrayEquals(object, clang.lastObject());
      assertTrue(cycles.containsKey("main"), cycles.toString());
      assertTrue(cycles.values().stream().allMatch(each -> each > 0 && Double.isFinite(each)));
      assertEquals(cycles, cycles(clang, Plan.STOCK));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x86_64-linux-gnu",
        "i686-linux-gnu",
        "aarch64-linux-gnu",
        "thumbv7em-none-eabi -mcpu=cortex-m4",
        "riscv64-linux-gnu -mcpu=sifive-u74"
      })
  void callsAssemblyAndEndlessLoopsAreEstimatedInSilence(String target) throws IOException {
    String source =
        """
        int g(int);
        _Thread_local int t;
        int calls(int n) { for (int i = 0; i < n; i++) t += g(i); return g(t); }
        void assembly(int n) { for (int i = 0; i < n; i++) __asm__ volatile("nop"); }
        void atomic(_Atomic int *a, int n) { for (int i = 0; i < n; i++) a[i] ^= i; }
        void endless(volatile int *a) { for (;;) *a += 1; }
        void tangled(volatile int *a) { if (*a) goto b; a: *a = 1; b: if (a[1]) goto a; }
        """;
    Map<String, Double> cycles = cycles(source, "-O2 -fPIC --target=" + target);
    assertEquals(Set.of("calls", "assembly", "atomic", "endless", "tangled"), cycles.keySet());
    assertTrue(cycles.values().stream().allMatch(each -> each > 1 && each < 1e5), "" + cycles);
  }

  @Test
  void aProcessorWithoutAModelGetsNoEstimate() throws IOException {
    assertEquals(Map.of(), cycles("int f(int a) { return a + 1; }", "-O2 --target=riscv64"));
  }

  @Test
  void aSumThatWaitsForItselfIsSlowerThanFourSideBySide() throws IOException {
    try (Compilation clang = stopped(PROGRAMS.resolve(Path.of("kernels", "fir.c")), "-O3")) {
      double stock = cycles(clang, Plan.STOCK).get("fir");
      double jammed = cycles(clang, only("fir", "polly polly-jam-4x2 version")).get("fir");
      assertTrue(jammed < stock / 1.5 && jammed > stock / 16, jammed + " against " + stock);
    }
  }
}
