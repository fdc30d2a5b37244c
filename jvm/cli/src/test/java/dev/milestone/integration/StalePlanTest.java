package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Once the code, the limits or the plan itself changed, a plan is a candidate like any other. */
class StalePlanTest extends PlanWorkbench {
  private static final String UPDATE = "plan=plans;record=plans";

  @Test
  void editsElsewhereAndShiftedLinesCostNoFunctionItsRecipe() throws IOException {
    record("-Oz ledger.c");
    Plan recorded = onlyEntry("plans").plan();
    sh("sed -i '1i const char *title = \"new\";\\n\\n' ledger.c");
    quietly(clang(UPDATE + NO_MODELS) + "-Oz ledger.c");
    assertEquals(recorded, onlyEntry("plans").plan());
    quietly(clang("plan=plans;record=debug" + NO_MODELS) + "-Oz -g ledger.c");
    assertEquals(recorded, onlyEntry("debug").plan());
  }

  @Test
  void aCompileThatEmitsIrOrFailsLeavesTheObjectsEntryAlone() throws IOException {
    record("-Oz ledger.c");
    sh("cp -r plans before; cp ledger.c was.c");
    sh(clang(UPDATE) + "-Oz -emit-llvm ledger.c -o ledger.bc");
    sh("echo 'void typo(void) { __asm__(\"nosuch\"); }' >>ledger.c");
    assertEquals(1, attempt(clang(UPDATE) + "-Oz ledger.c").status());
    sh("for file in before/*; do cmp $file plans/${file##*/}; done");
  }

  @Test
  void belowOzAFaultyRecipeOfAnInlinedFunctionCostsTheOthersNothing() throws IOException {
    Files.writeString(
        folder.resolve("ledger.c"),
        """
        void use(volatile char *);
        void big(int at) { volatile char room[3000]; room[at] = 1; use(room); use(room + at); use(0); }
        static void mid(int at) { big(at); big(at + 1); big(at + 2); big(at + 3); use(0); }
        void top(int at) { mid(at); use(0); }
        int order(int *list, int count) { int sum = 0; while (count--) sum += list[count]; return sum; }
        """);
    record("-Os ledger.c");
    long recorded = size("recorded.o");
    prescribe("order", "no-lsr no-indvars adce sccp");
    prescribe("mid", "inline@big");
    assertSays(sh(clang(UPDATE) + "-Os ledger.c").errors(), "warning: milestone");
    assertFalse(onlyEntry("plans").plan().recipeOf("mid").toString().contains("inline@big"));
    assertTrue(size("ledger.o") <= recorded + 32);
  }

  @Test
  void theSmallestChangeToTheModuleIsMeasuredAndACommentIsNot() throws IOException {
    record("-Oz -Rpass=other ledger.c");
    String replay = clang("plan=plans;effort=fast") + "-Oz -Rpass=milestone ledger.c";
    sh("mv ledger.c was.c; sed '1s/$/ More./' was.c >ledger.c");
    assertSays(sh(replay).errors(), "replayed");
    for (String edit :
        List.of(
            "1d",
            "s/{5, 9/{6, 9/",
            "s/static int reports/& = 1/",
            "s/amount sum/volatile &/",
            "s/> moved/>= moved/",
            "s/^void order/__attribute__((cold)) &/")) {
      sh("sed '" + edit + "' was.c >ledger.c");
      assertTrue(Saving.in(sh(replay).errors()).evaluations() > 0, edit);
    }
  }

  @Test
  void editedAndNewFunctionsAreSearchedWithAWarningWhileTheOthersKeepTheirRecipes()
      throws IOException {
    record("-Oz ledger.c");
    // No search would find this, so it can only be the plan's.
    prescribe("order", "no-lsr no-indvars adce sccp");
    Plan recorded = onlyEntry("plans").plan();
    sh("sed -i 's/\\* 31/* 37/; 3a int added(void) { return puts(\"new\"); }' ledger.c");
    String warning = sh(clang(UPDATE) + "-Oz -Werror ledger.c -o ours.o").errors();
    assertSays(warning, "warning: milestone: ledger.c", "no longer matches added, total;");
    Plan updated = onlyEntry("plans").plan();
    for (String function : List.of("order", "overdrawn", "main")) {
      assertEquals(recorded.recipeOf(function), updated.recipeOf(function), function);
    }
    sh("clang-19 -Oz -c ledger.c -o stock.o");
    assertTrue(size("ours.o") < size("stock.o"));
    assertRunsAsStock("clang-19");
    quietly(clang("plan=plans" + NO_MODELS) + "-Oz ledger.c");
    assertSameBytes("ours.o", "ledger.o");
  }

  @ParameterizedTest
  @CsvSource({"$CALCULATOR", "other/ledger.c", "-fno-pic ledger.c"})
  void aFileWithNoEntryIsCompiledAsWithNoPlan(String arguments) throws IOException {
    record("-Oz ledger.c");
    sh("mkdir other; cp $CALCULATOR other/ledger.c");
    assertSays(
        sh(clang("plan=plans") + "-Oz -o ours.o " + arguments).errors(), "warning", "no entry");
    sh(clang("") + "-Oz -o unplanned.o " + arguments);
    assertSameBytes("unplanned.o", "ours.o");
  }

  @Test
  void recordingAgainLeavesNoStaleEntry() throws IOException {
    record("-Oz ledger.c");
    String before = onlyEntry("plans").functions().get("total").code();
    sh("sed -i 's/\\* 31/* 37/' ledger.c");
    record("-Oz ledger.c");
    assertNotEquals(before, onlyEntry("plans").functions().get("total").code());
    sh("mkdir src; mv ledger.c src");
    record("-Oz src/ledger.c");
    assertEquals(List.of("src/ledger.c"), sources("plans"));
    sh(clang("record=plans;objective=speed") + "-Oz src/ledger.c");
    assertEquals(List.of(), sources("plans"));
  }

  @Test
  void aPlanEditedForTheWorseNeverGivesMoreThanStock() throws IOException {
    record("-Oz $CALCULATOR");
    prescribe(".*", "no-minsize no-instcombine no-first-instcombine frame-pointer");
    sh("sed -i -E 's/^( *\"recipe\": \")[^\"]*/\\1stock/' plans/*");
    String warning = sh(clang("plan=plans;max-stack=100") + "-Oz $CALCULATOR -o ours.o").errors();
    assertSays(warning, "warning", "bytes where stock gives " + size("stock.o"));
    assertTrue(size("ours.o") < size("stock.o"));
  }

  @Test
  void aPlanRecordedUnderAWiderStackLimitDoesNotBreakTheDefault() throws IOException {
    String arguments = "-Oz $P/programs/deep_stack.c " + flagsOf(Target.THUMBV7EM);
    String models = modelsProposing(Actions.inliningMost(), Actions.NONE);
    sh(clang("record=plans;max-stack=3;" + models) + arguments + " -o wide.o");
    sh("clang-19 -c -o stock.o " + arguments);
    assertSays(sh(clang("plan=plans") + arguments + " -o ours.o").errors(), "turned down");
    int stock = Integer.parseInt(linkAndRun(Target.THUMBV7EM, "stock.o").strip());
    assertTrue(Integer.parseInt(linkAndRun(Target.THUMBV7EM, "wide.o").strip()) > stock);
    assertTrue(Integer.parseInt(linkAndRun(Target.THUMBV7EM, "ours.o").strip()) <= stock);
  }

  @ParameterizedTest
  @CsvSource({
    "$P/features/setjmp.c,retry,no-first-cse",
    "$P/features/constant_p.c,through_memory,no-inline",
    "-emit-llvm ledger.c,order,no-lsr"
  })
  void aFunctionDoesNotGetFromAPlanWhatItMayNotTake(
      String arguments, String function, String action) throws IOException {
    sh(clang("record=plans") + "-Oz " + arguments);
    prescribe(function, action);
    assertEquals(Recipe.parse(action), onlyEntry("plans").plan().recipeOf(function));
    sh(clang(UPDATE) + "-Oz " + arguments);
    assertFalse(onlyEntry("plans").plan().recipeOf(function).actions().contains(action));
  }

  @Test
  void optMeasuresAPlanThatClangRecorded() throws IOException {
    record("-Oz $CALCULATOR");
    sh("clang-19 -Oz -Xclang -disable-llvm-passes -emit-llvm -S $CALCULATOR -o in.ll");
    String remarks =
        sh("opt-19 -load-pass-plugin=$PLUGIN '-passes=milestone<plan=plans>' in.ll -o ours.bc"
                + " -pass-remarks=milestone")
            .errors();
    assertEquals(0, count(remarks, "replayed|no entry|no longer|no-lsr"), remarks);
    sh("llc-19 -relocation-model=pic -filetype=obj ours.bc -o ours.o");
    assertEquals(Saving.in(remarks).bytes(), size("ours.o"));
  }
}
