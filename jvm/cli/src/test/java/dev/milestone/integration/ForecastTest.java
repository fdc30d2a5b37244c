package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Speed, energy and budgets in a plain compile. What they gain in time is the benchmark's affair.
 */
class ForecastTest extends Workbench {
  private static final String SYRK = "clang-19 -O3 $P/kernels/syrk.c -DN=61";
  private static final Pattern MEASURED = Pattern.compile("measured (\\d+) bytes, stock (\\d+)");

  /** Compiles to stock.o and ours.o, and returns the diagnostics. The bytes told must be true. */
  private String compile(String options, String command) throws IOException {
    sh(command + " -Rpass=milestone -c -o stock.o");
    String told =
        sh("MILESTONE_OPTIONS='"
                + options
                + "' "
                + command
                + " -Rpass=milestone $WITH -c -o ours.o")
            .errors();
    Matcher measured = MEASURED.matcher(told);
    assertTrue(measured.find(), told);
    assertEquals(size("ours.o"), Long.parseLong(measured.group(1)), told);
    assertEquals(size("stock.o"), Long.parseLong(measured.group(2)), told);
    return told;
  }

  private long size(String object) throws IOException {
    return ObjectSize.of(List.of(folder.resolve(object))).get(0).total();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "objective=energy", "effort=fast", "scorer=IR2Score"})
  void aSlowNestIsRestructuredAndRunsAsStock(String options) throws IOException {
    String told = compile(options, SYRK);
    assertSays(told, "syrk: polly", "predicted time 0.", "modelled energy 0.");
    assertEquals(0, count(told, "warning|isl"), told);
    assertRunsAsStock("clang-19");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gnnpp", "mca"})
  void anotherScorerCanJudge(String scorer) throws IOException {
    assertSays(compile("scorer=" + scorer, SYRK), "scorer: " + scorer);
    assertRunsAsStock("clang-19");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O1", "-O2", "-O3 -g"})
  void aProgramRunsAsStockAtEveryLevelForSpeed(String level) throws IOException {
    compile("", "clang++-19 $P/programs/warehouse.cpp " + level);
    assertRunsAsStock("clang++-19");
  }

  @Test
  void theBytesDoNotDependOnThreads() throws IOException {
    sh("for n in 1 2; do MILESTONE_OPTIONS=threads=$n " + SYRK + " $WITH -c -o $n.o; done");
    assertSameBytes("1.o", "2.o");
  }

  @Test
  void sizeFallsAsMuRises() throws IOException {
    compile("mu=0.1", SYRK);
    long fast = size("ours.o");
    compile("mu=0.9", SYRK);
    assertTrue(size("ours.o") < size("stock.o") && size("stock.o") < fast);
    assertRunsAsStock("clang-19");
  }

  @Test
  void aBudgetOfSizeIsKeptForSpeed() throws IOException {
    String told = compile("max-size=0.8", "clang-19 -O3 $CALCULATOR");
    assertEquals(0, count(told, "warning"), told);
    assertTrue(size("ours.o") <= 0.8 * (double) size("stock.o"), told);
    assertRunsAsStock("clang-19");
  }

  @Test
  void aBudgetOfEnergyRestrainsTheSizeObjective() throws IOException {
    String told = compile("objective=size;max-energy=1.0", SYRK);
    assertEquals(0, count(told, "warning"), told);
    assertTrue(size("ours.o") <= size("stock.o"), told);
  }

  @ParameterizedTest
  @CsvSource({
    "max-time=0.01, the nearest has a predicted time of 0.",
    "max-energy=0.01, the nearest has a predicted modelled energy of 0.",
    "max-size=0.01, the nearest measured"
  })
  void aBudgetOutOfReachWarnsOfTheNearest(String budget, String nearest) throws IOException {
    assertSays(compile(budget, SYRK + " -Werror"), "warning", budget + " is not met", nearest);
    assertRunsAsStock("clang-19");
  }

  @Test
  void aProfileSaysWhichFunctionsAreWorthTheirBytes() throws IOException {
    Files.writeString(
        folder.resolve("a.c"),
        """
        #define NEST(name) __attribute__((noinline)) void name(int n, double a[n][n], double c[n][n]) { \\
          for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 0; k < n; k++) \\
            c[j][i] += a[k][i] * a[k][j]; }
        NEST(often)
        NEST(seldom)
        double a[300][300], c[300][300];
        int main(int count, char **words) { often(299 + count, a, c); seldom(20 + count, (void *)a, (void *)c); }
        """);
    assertSays(compile("", "clang-19 -O3 a.c"), "often: polly");
    sh(
        "clang-19 -O3 -fprofile-generate a.c; LLVM_PROFILE_FILE=raw ./a.out;"
            + " llvm-profdata-19 merge raw -o profile");
    String told = compile("", "clang-19 -O3 -fprofile-use=profile a.c");
    assertSays(told, "heat from the profile", "often: polly");
    assertEquals(0, count(told, "seldom: polly|warning"), told);
    sh(
        "clang-19 -O3 -fprofile-instr-generate a.c; LLVM_PROFILE_FILE=front ./a.out;"
            + " llvm-profdata-19 merge front -o counts");
    told = compile("", "clang-19 -O3 -fprofile-instr-use=counts a.c");
    assertSays(told, "heat from the profile", "often: polly");
  }

  @ParameterizedTest
  @CsvSource({
    "'', -O3 --target=aarch64-linux-gnu, not trained for aarch64",
    "objective=size;max-energy=1, -O2 --target=thumbv7em-none-eabi, not trained for thumbv7em",
    "objective=speed, -Oz, not trained for -Os or -Oz"
  })
  void whatTheModelsCannotJudgeIsStockWithAWarning(String options, String flags, String reason)
      throws IOException {
    String command = "MILESTONE_OPTIONS='" + options + "' clang-19 $P/programs/loops.c " + flags;
    assertCompilesAsStock(command, reason);
    assertSays(sh(command + " -Werror $WITH -c").errors(), "warning", reason);
  }

  @Test
  void aBudgetOfSizeIsKeptOnAnyTarget() throws IOException {
    String told =
        compile("max-size=0.95", "clang-19 -O3 --target=aarch64-linux-gnu $P/programs/loops.c");
    assertSays(told, "optimised for size alone");
    assertTrue(size("ours.o") <= 0.95 * (double) size("stock.o"), told);
  }

  @Test
  void aRecordedPlanReplaysAndAnEditIsPredictedAgain() throws IOException {
    String compile = " clang-19 -O3 $WITH -c syrk.c -o ";
    sh("cp $P/kernels/{syrk.c,kernel.h} .; MILESTONE_OPTIONS=record=plans" + compile + "first.o");
    assertEquals("", sh("MILESTONE_OPTIONS=plan=plans" + compile + "again.o").errors());
    assertSameBytes("first.o", "again.o");
    sh("sed -i 's/+= alpha/-= alpha/' syrk.c");
    assertSays(
        sh("MILESTONE_OPTIONS=plan=plans" + compile + "edited.o -Rpass=milestone").errors(),
        "no longer matches syrk",
        "syrk: polly");
  }

  @Test
  void aPlanBringsItsBudgetsAlongAndIsNotUsedUnderOthers() throws IOException {
    String compile = " clang-19 -O3 $WITH -c syrk.c -o ";
    sh("cp $P/kernels/{syrk.c,kernel.h} .; MILESTONE_OPTIONS=record=plans" + compile + "free.o");
    String options = "MILESTONE_OPTIONS='max-size=1;plan=plans;record=plans'";
    assertSays(sh(options + compile + "held.o").errors(), "no entry", "and budgets");
    assertTrue(size("held.o") < size("free.o"));
    assertEquals("", sh(options + compile + "again.o").errors());
    assertSameBytes("held.o", "again.o");
    sh("sed -i 's/+= alpha/-= alpha/' syrk.c; clang-19 -O3 -c syrk.c -o stock.o");
    sh("MILESTONE_OPTIONS=plan=plans" + compile + "edited.o");
    assertTrue(size("edited.o") <= size("stock.o"));
  }

  @Test
  void aPlanForSizeWithinATimeIsNeverLargerThanStock() throws IOException {
    String command = SYRK + " $WITH -c -o ours.o";
    sh("MILESTONE_OPTIONS='objective=size;max-time=2;record=plans' " + command);
    sh("sed -i -E '/\"code\"/s/(\"recipe\": \")[^\"]*/\\1unroll-4 align-loops-64/' plans/*");
    assertSays(sh("MILESTONE_OPTIONS=plan=plans " + command).errors(), "more bytes than stock");
    sh(SYRK + " -c -o stock.o");
    assertSameBytes("stock.o", "ours.o");
  }

  @Test
  void aBudgetOfSizeThatOnlyTheSearchForSizeKeepsIsKept() throws IOException {
    String command = "clang-19 -O3 $P/plans/ledger.c";
    compile("objective=size", command);
    long smallest = size("ours.o");
    String told = compile("max-size=" + smallest + "B", command);
    assertTrue(size("ours.o") <= smallest, told);
    assertEquals(0, count(told, "is not met"), told);
  }

  @Test
  void modelsForSizeAloneLeaveSpeedToTheShippedOnes() throws IOException {
    assertSays(compile(modelsProposing(Actions.NONE, Actions.NONE), SYRK), "syrk: polly");
  }

  @Test
  void optTakesItsObjectiveFromTheAttributes() throws IOException {
    sh(SYRK + " -Xclang -disable-llvm-passes -emit-llvm -S -o in.ll; " + SYRK + " -c -o stock.o");
    String opt = "opt-19 -load-pass-plugin=$PLUGIN -passes=milestone -pass-remarks=milestone";
    assertSays(sh(opt + " in.ll -o out.bc").errors(), "syrk: polly");
    sh("clang-19 -O3 -Xclang -disable-llvm-passes -c out.bc -o ours.o");
    assertRunsAsStock("clang-19");
  }
}
