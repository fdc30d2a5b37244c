package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptTest extends Workbench {
  private static final String EMIT = " -Xclang -disable-llvm-passes -emit-llvm -S -o in.ll";
  private static final String OPT = "opt-19 -load-pass-plugin=$PLUGIN in.ll -o ours.bc ";

  @ParameterizedTest
  @CsvSource({
    "clang-19,calculator.c,Oz,milestone<objective=size;iterations=16>",
    "clang-19,calculator.c,Os,milestone",
    "clang++-19,warehouse.cpp,Oz,milestone"
  })
  void theOutputCompilesToTheBytesThatWereScoredAndRunsAsStock(
      String clang, String source, String level, String passes) throws IOException {
    sh(clang + " -" + level + " $P/programs/" + source + EMIT);
    sh("opt-19 -passes='default<" + level + ">' in.ll -o stock.bc");
    Saving saving =
        Saving.in(sh(OPT + "-pass-remarks=milestone '-passes=" + passes + "'").errors());
    sh("for f in ours stock; do llc-19 -relocation-model=pic -filetype=obj $f.bc -o $f.o; done");
    assertEquals(saving.bytes(), ObjectSize.of(folder.resolve("ours.o")).total());
    assertEquals(saving.stock(), ObjectSize.of(folder.resolve("stock.o")).total());
    assertTrue(saving.bytes() < saving.stock(), saving.toString());
    assertRunsAsStock(clang);
  }

  @Test
  void stockIsO3WhereFunctionsHaveNoSizeAttributes() throws IOException {
    sh("clang-19 -O2 $CALCULATOR" + EMIT + "; opt-19 -passes='default<O3>' in.ll -o stock.bc");
    assertSays(sh(OPT + "-passes='milestone<scope=module>'").errors(), "as stock");
    assertSameBytes("stock.bc", "ours.bc");
  }

  @Test
  void irInWhichAllIsOptnoneDrawsAWarningThatSaysHowToEmitIt() throws IOException {
    sh("clang-19 -emit-llvm -S $CALCULATOR -o in.ll");
    assertSays(
        sh(OPT + "-passes=milestone").errors(), "warning", "optnone", "-disable-llvm-passes");
    assertSays(sh("clang-19 -Oz $WITH -c in.ll").errors(), "warning", "optnone");
  }

  @Test
  void aBadParameterIsAnErrorThatNamesIt() throws IOException {
    sh("clang-19 -Oz $CALCULATOR" + EMIT);
    Result result = attempt(OPT + "'-passes=milestone<efort=max>'");
    assertNotEquals(0, result.status());
    assertSays(result.errors(), "error", "efort");
  }

  @Test
  void thePassCanRunTwiceAndAmongOthers() throws IOException {
    sh("clang-19 -Oz $CALCULATOR" + EMIT + "; clang-19 -c in.ll -o stock.o");
    sh(OPT + "'-passes=function(sroa),milestone,milestone,verify'; clang-19 -c ours.bc");
    assertRunsAsStock("clang-19");
  }

  @Test
  void irWithNoTargetAndUnnamedFunctionsIsOptimised() throws IOException {
    sh(
        """
        cat >in.ll <<END
        define internal i32 @0(i32 %x) minsize optsize { %y = add i32 %x, -7  ret i32 %y }
        define i32 @main() minsize optsize { %r = call i32 @0(i32 7)  ret i32 %r }
        END""");
    assertEquals("", sh(OPT + "-passes=milestone").errors());
    assertSays(sh("llvm-dis-19 ours.bc -o -").output(), "ret i32 0");
  }
}
