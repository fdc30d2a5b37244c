package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.recording.PlanFile;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recorded build is repeated byte for byte, with no search. */
class ReplayTest extends PlanWorkbench {
  private static final String REPLAY = clang("plan=plans" + NO_MODELS);

  @ParameterizedTest
  @ValueSource(strings = {"-Oz ledger.c", "-Os -g ledger.c", "-Oz -w $P/programs/warehouse.cpp"})
  void anUnchangedCompileIsNotEvenMeasured(String arguments) throws IOException {
    record(arguments + " -Rpass=other");
    String remarks = sh(REPLAY + arguments + " -Wall -MD -Rpass=milestone -o ours.o").errors();
    assertEquals(new Saving(size("ours.o"), size("stock.o"), 0), Saving.in(remarks));
    assertSays(remarks, "replayed");
    assertSameBytes("recorded.o", "ours.o");
  }

  @Test
  void aPlanBringsItsObjectiveAndItsScope() throws IOException {
    sh(clang("record=plans;objective=size;effort=max;iterations=16") + "-O2 ledger.c -o max.o");
    quietly(REPLAY + "-O2 ledger.c -o ours.o; clang-19 -O2 -c ledger.c -o stock.o");
    assertSameBytes("max.o", "ours.o");
    assertTrue(size("ours.o") < size("stock.o"));
    quietly(clang("plan=plans;max-stack=100" + NO_MODELS) + "-O2 ledger.c -o measured.o");
    assertSameBytes("max.o", "measured.o");
    sh(clang("objective=speed") + "-O2 ledger.c -o unplanned.o");
    assertSays(
        sh(clang("plan=plans;objective=speed") + "-O2 ledger.c -o speed.o").errors(), "no entry");
    assertSameBytes("unplanned.o", "speed.o");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$PWD/plans", "$PWD/../plans"})
  void aPlanSurvivesAMovedCheckout(String plans) throws IOException {
    String build = "-Oz -g -I$PWD/include -DROOT=\\\"$PWD\\\" $PWD/src/ledger.c -o ";
    sh("mkdir -p old/{src,include}; mv ledger.c old/src");
    quietly("cd old; " + clang("record=" + plans) + build + "../old.o");
    String text = sh("cd old; cat " + plans + "/*").output();
    assertFalse(text.contains(folder.toString()), text);
    sh("mkdir deeper; mv old deeper/new; [ ! -d plans ] || mv plans deeper");
    String update = clang("plan=" + plans + ";record=" + plans + NO_MODELS);
    quietly("cd deeper/new; " + update + build + "../../ours.o");
    sh("for f in old ours; do llvm-objcopy-19 -O binary -j .text $f.o $f.text; done");
    assertSameBytes("old.text", "ours.text");
    onlyEntry(plans.contains("..") ? "deeper/plans" : "deeper/new/plans");
  }

  @Test
  void underAPrefixMapTwoCheckoutsRecordTheSameFiles() throws IOException {
    for (String checkout : List.of("one", "other")) {
      sh(
          "mkdir %1$s; cp ledger.c %1$s; cd %1$s; ".formatted(checkout)
              + clang("record=plans")
              + "-Oz -g -ffile-prefix-map=$PWD=. -I$PWD $PWD/ledger.c");
    }
    sh("diff -r one/plans other/plans");
  }

  @Test
  void oneSourceKeepsAnEntryForEachSetOfFlagsInAFolderOrInOneFile() throws IOException {
    List<String> variants =
        List.of("", "-fPIC", "-g", "-DWIDE", "-DNDEBUG", flagsOf(Target.THUMBV7EM));
    for (int index = 0; index < variants.size(); index++) {
      sh(clang("record=plans") + "-Oz ledger.c -o " + index + ".o " + variants.get(index));
    }
    assertEquals(variants.size(), entries("plans").size());
    new PlanFile(entries("plans")).write(folder.resolve("plan.json").toFile());
    for (int index = 0; index < variants.size(); index++) {
      for (String plan : List.of("plans", "plan.json")) {
        quietly(clang("plan=" + plan + NO_MODELS) + "-Oz ledger.c " + variants.get(index));
        assertSameBytes(index + ".o", "ledger.o");
      }
    }
  }

  @Test
  void parallelCompilesRecordOneWholeFileEach() throws IOException {
    sh(
        """
        mkdir a b; cp ledger.c a/util.c; cp $CALCULATOR b/util.c
        printf '%s\\n' 'all: a/1.o a/2.o a/3.o b/1.o b/2.o ;' \\
          '%.o: ; cd $(@D) && clang-19 "$$WITH" -Oz -c util.c -o $(@F)' >Makefile
        MILESTONE_OPTIONS=record=$PWD/new/deep/plans make -sj5
        mv a/1.o a.o; mv b/1.o b.o
        """);
    assertEquals(List.of("a/util.c", "b/util.c"), sources("new/deep/plans"));
    quietly("MILESTONE_OPTIONS=\"plan=$PWD/new/deep/plans" + NO_MODELS + "\" make -sj5");
    assertSameBytes("a.o", "a/1.o");
    assertSameBytes("b.o", "b/1.o");
  }

  @Test
  void aReplayReadsNoOtherSourcesFileAndOpensNoModelOrSocket() throws IOException {
    record("-Oz ledger.c");
    sh("for i in $(seq 50); do echo broken >plans/other$i.c-00000000-0.json; done");
    sh("mkdir moved; mv ledger.c moved");
    String trace =
        sh("cd moved; MILESTONE_OPTIONS='plan=../plans;record=copy' strace -f -qq"
                + " -e trace=%network,openat clang-19 $WITH -Oz -c ledger.c")
            .errors();
    assertSays(trace, "plans/ledger.c-");
    assertEquals(0, count(trace, "plans/other|\\.onnx|libonnx|socket"), trace);
    assertSameBytes("recorded.o", "moved/ledger.o");
    assertEquals(List.of("ledger.c"), sources("moved/copy"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Oz -fsanitize=address", "-Oz -flto", "-Oz -pg", "-O0"})
  void whatMustBeStockStaysStockWithNoWarning(String flags) throws IOException {
    record("-Oz ledger.c");
    quietly(clang("plan=plans;record=plans") + flags + " ledger.c -o ours.o");
    sh("clang-19 -c ledger.c -o stock.o " + flags);
    assertSameBytes("stock.o", "ours.o");
    onlyEntry("plans");
  }

  @Test
  void lldRecordsAndReplaysAProgram() throws IOException {
    String link = " $DIST/bin/milestone-cc -Oz -flto -Wl,--gc-sections $CALCULATOR -o program";
    quietly("MILESTONE_OPTIONS=record=plans" + link + "; mv program recorded");
    assertEquals(List.of("program"), sources("plans"));
    sh("MILESTONE_OPTIONS=objective=speed" + link);
    assertTrue(size("recorded") < size("program"));
    String replay = "MILESTONE_OPTIONS='plan=plans" + NO_MODELS + "'" + link;
    assertSays(sh(replay + " -Wl,-mllvm,-pass-remarks=milestone 2>&1").output(), "replayed");
    assertSameBytes("recorded", "program");
  }

  @Test
  void linksKeepAnEntryForEachLevelAndOutputAndASpeedBuildTakesNone() throws IOException {
    String link = " $DIST/bin/milestone-cc -flto $CALCULATOR ";
    String record = "MILESTONE_OPTIONS='record=plans;effort=fast'" + link;
    quietly("mkdir a b;" + record + "-Oz -o a/program;" + record + "-Os -o a/program");
    quietly("rm a/program;" + record + "-Oz -o b/program");
    assertEquals(3, sources("plans").size());
    sh("MILESTONE_OPTIONS=plan=plans" + link + "-O2 -o a/program;" + link + "-O2 -o unplanned");
    assertSameBytes("unplanned", "a/program");
  }

  @Test
  void optRecordsAndReplays() throws IOException {
    String opt = "opt-19 -load-pass-plugin=$PLUGIN in.ll ";
    sh("clang-19 -Oz -Xclang -disable-llvm-passes -emit-llvm -S $CALCULATOR -o in.ll");
    sh(opt + "'-passes=milestone<record=plans>' -o recorded.bc");
    String replay = "'-passes=milestone<plan=plans" + NO_MODELS + ">' -pass-remarks=milestone";
    Saving saving = Saving.in(sh(opt + replay + " -o ours.bc").errors());
    assertTrue(saving.bytes() < saving.stock() && saving.evaluations() == 0, saving.toString());
    assertSameBytes("recorded.bc", "ours.bc");
  }
}
