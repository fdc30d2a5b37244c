package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Step.Verb;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's flags keep their meaning, and the measurement stays exact under them. */
class FlagsTest extends Workbench {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-g",
        "-g -gsplit-dwarf",
        "-fPIC",
        "-ffunction-sections -fdata-sections",
        "-ffreestanding",
        "-fno-builtin",
        "-fno-inline",
        "-fno-unroll-loops",
        "-fno-vectorize -fno-slp-vectorize",
        "-march=x86-64-v2",
        "-fstack-protector-strong",
        "-fcf-protection -fstack-clash-protection -D_FORTIFY_SOURCE=2",
        "-fno-asynchronous-unwind-tables -fno-omit-frame-pointer",
        "-mcmodel=large",
        "-Wall -Wextra -Werror",
        "-save-temps"
      })
  void theObjectIsSmallerAsScoredAndRunsAsStock(String flags) throws IOException {
    compileSmaller("clang-19 -Oz $CALCULATOR " + flags);
    assertRunsAsStock("clang-19");
  }

  @ParameterizedTest
  @CsvSource({
    "-fno-unroll-loops,loop-unroll",
    "-fno-vectorize,loop-vectorize",
    "-fno-inline,inline",
    "-fno-builtin,loop-idiom"
  })
  void noActionDoesWhatAFlagForbids(String flag, String pass) throws Exception {
    String remark = "\\[-Rpass=" + pass + "]";
    assertTrue(count(withEveryInsertedPass("-Rpass=" + pass), remark) > 0, "nothing to forbid");
    assertEquals(0, count(withEveryInsertedPass("-Rpass=" + pass + " " + flag), remark));
  }

  @Test
  void noActionAddsATargetFeatureOrLoosensFloatingPoint() throws Exception {
    withEveryInsertedPass("-S -emit-llvm");
    sh("clang-19 -Os -S -emit-llvm $P/programs/loops.c -o stock.ll");
    String facts = "grep -oE '\"(target-[a-z]+|[a-z-]+-math)\"=\"[^\"]*\"' %s | sort -u";
    assertEquals(
        sh(facts.formatted("stock.ll")).output(), sh(facts.formatted("planned.o")).output());
  }

  @Test
  void theStackProtectorStillCatchesAnOverrun() throws IOException {
    compileBoth(
        "MILESTONE_OPTIONS=iterations=30 clang-19 -Oz -fstack-protector $P/programs/overrun.c");
    Result run = attempt("clang-19 ours.o -o ours; ./ours");
    assertNotEquals(0, run.status());
    assertSays(run.errors(), "stack smashing detected");
  }

  @Test
  void assemblyOutputAssemblesToTheBytesThatWereScored() throws IOException {
    Saving saving = Saving.in(sh("clang-19 -Oz $WITH -Rpass=milestone -S $CALCULATOR").errors());
    sh("clang-19 -c calculator.s -o ours.o; clang-19 -Oz -c $CALCULATOR -o stock.o");
    assertEquals(saving.bytes(), ObjectSize.of(folder.resolve("ours.o")).total());
    assertTrue(saving.bytes() < saving.stock());
    assertRunsAsStock("clang-19");
  }

  @Test
  void emittedIrCompilesToTheBytesThatWereScored() throws IOException {
    String emit = "MILESTONE_OPTIONS=iterations=16 clang-19 -Oz $WITH -Rpass=milestone -emit-llvm";
    Saving saving = Saving.in(sh(emit + " -Xclang -emit-llvm-uselists -c $CALCULATOR").errors());
    sh("clang-19 -Oz -Xclang -disable-llvm-passes -c calculator.bc -o ours.o");
    sh("clang-19 -Oz -c $CALCULATOR -o stock.o");
    assertEquals(saving.bytes(), ObjectSize.of(folder.resolve("ours.o")).total());
    assertTrue(saving.bytes() < saving.stock());
    assertRunsAsStock("clang-19");
  }

  @Test
  void oneCommandCompilesSeveralSourcesAndAssemblyAndLinksThem() throws IOException {
    String build = "clang-19 -Oz -Werror $CALCULATOR $P/programs/ask.c $P/programs/answer.S";
    Result ours = sh(build + " $WITH -Rpass=milestone -o ours; ./ours");
    assertEquals(2, count(ours.errors(), "evaluations: "), ours.errors());
    assertSays(ours.output(), "answer 42");
    assertEquals(sh(build + " -o stock; ./stock").output(), ours.output());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-c $P/programs/answer.S", "-E $CALCULATOR", "-fsyntax-only $CALCULATOR"})
  void aCommandThatOptimisesNothingStillPassesWerror(String arguments) throws IOException {
    assertEquals("", sh("clang-19 -Oz -Werror $WITH " + arguments).errors());
  }

  @Test
  void precompiledHeadersAreWrittenAndRead() throws IOException {
    sh("clang-19 -Oz -Werror $WITH -x c-header $P/features/check.h -w -o check.pch");
    compileSmaller("clang-19 -Oz -include-pch check.pch $CALCULATOR");
    assertRunsAsStock("clang-19");
  }

  /** Returns the diagnostics of loops.c under all that the catalogue can add to stock. */
  private String withEveryInsertedPass(String flags) throws Exception {
    Recipe additions = Actions.recipe(Actions.with(step -> step.verb() != Verb.SKIP));
    try (Compilation clang = stopped(PROGRAMS.resolve("programs/loops.c"), "-Os " + flags)) {
      SizeScorer scorer = new SizeScorer(clang, Options.parse(""));
      // Marked for minimum size, the loops would not be vectorised in any case.
      Recipe module =
          Actions.recipe(
              Catalogue.moduleActions().stream()
                  .filter(action -> !action.name().startsWith("minimise-"))
                  .toList());
      clang.finish(new Plan(module, Actions.everywhere(scorer, module, additions).functions()));
      return clang.diagnostics();
    }
  }
}
