package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClangTest extends Workbench {
  @ParameterizedTest
  @CsvSource({"-Oz,''", "-Os,''", "-O2,objective=size", "-O2,mu=1"})
  void aCProgramShrinksAndRunsAsStock(String level, String options) throws IOException {
    compileSmaller("MILESTONE_OPTIONS='" + options + "' clang-19 $CALCULATOR " + level);
    assertRunsAsStock("clang-19");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Oz", "-Os"})
  void aCxxProgramShrinksAndRunsAsStock(String level) throws IOException {
    compileSmaller("clang++-19 $P/programs/warehouse.cpp " + level);
    assertRunsAsStock("clang++-19");
  }

  @Test
  void aVectorLibraryKeepsTheCompileStock() throws IOException {
    assertCompilesAsStock("clang-19 $CALCULATOR -Os -fveclib=libmvec", "-fveclib");
  }

  @Test
  void theSizeObjectiveAlsoShrinksO3() throws IOException {
    compileSmaller("MILESTONE_OPTIONS=objective=size clang-19 -O3 $P/programs/loops.c");
  }

  @Test
  void moreEffortTakesMoreEvaluationsAndFindsMore() throws IOException {
    Saving fast = compileBoth("MILESTONE_OPTIONS=effort=fast clang-19 -Oz $CALCULATOR");
    assertRunsAsStock("clang-19");
    Saving max = compileBoth("MILESTONE_OPTIONS=effort=max clang-19 -Oz $CALCULATOR");
    assertRunsAsStock("clang-19");
    assertTrue(fast.evaluations() < 5 && max.evaluations() > 50, fast + " " + max);
    assertTrue(max.bytes() < fast.bytes(), fast + " " + max);
  }

  @Test
  void aPolicyThatOnlyProposesWorseCodeGivesStock() throws IOException {
    String models = modelsProposing(Actions.removingAttributes(), Actions.NONE);
    Saving saving =
        compileBoth("MILESTONE_OPTIONS=" + models + " clang-19 -Oz $P/programs/loops.c");
    assertTrue(saving.evaluations() > 0);
    assertSameBytes("stock.o", "ours.o");
  }

  @Test
  void remarksNameEachFunctionsRecipeAndItsSaving() throws IOException {
    String remarks = sh("clang-19 -Oz $WITH -Rpass=milestone -c $CALCULATOR").errors();
    assertEquals(1, count(remarks, "saved [1-9]\\d* \\([\\d.]+%\\).*module recipe: "), remarks);
    String function = "calculator.c:\\d+:\\d+: remark: \\w+: .+ \\(measured \\d+ to \\d+ bytes\\)";
    assertTrue(count(remarks, function) > 0, remarks);
  }

  @Test
  void withoutOptimisationThePluginDoesNothing() throws IOException {
    sh("clang-19 -c $CALCULATOR -o stock.o");
    assertEquals("", sh("clang-19 $WITH -c $CALCULATOR -o ours.o").errors());
    assertSameBytes("stock.o", "ours.o");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "int table[] = {1, 2};", "void f(void) { __builtin_unreachable(); }"})
  void aFileWithNoCodeCompilesAsStock(String text) throws IOException {
    sh("echo '" + text + "' >a.c; clang-19 -Oz -c a.c -o stock.o");
    assertEquals("", sh("MILESTONE_OPTIONS=seed=1 clang-19 -Oz $WITH -c a.c -o ours.o").errors());
    assertSameBytes("stock.o", "ours.o");
  }

  @Test
  void namingThePluginTwiceIsNamingItOnce() throws IOException {
    sh("clang-19 -Oz $WITH -c $CALCULATOR -o once.o");
    sh("clang-19 -Oz $WITH $WITH -c $CALCULATOR -o twice.o");
    assertSameBytes("once.o", "twice.o");
  }

  @Test
  void anUnsupportedTargetCompilesAsStockAndSaysSo() throws IOException {
    assertCompilesAsStock(
        "clang-19 -Oz --target=powerpc64le-linux-gnu $P/programs/loops.c", "not supported");
  }

  @Test
  void eachOfTwoModulesInOneProcessGetsItsOwnPlan() throws IOException {
    sh("cp $P/programs/loops.c a.c; cp a.c b.c");
    String cc1 = "clang-19 -cc1 -triple x86_64-linux-gnu -Oz -emit-obj -Rpass=milestone $WITH ";
    assertEquals(2, count(sh(cc1 + "a.c b.c").errors(), "measured \\d+ bytes"));
  }
}
