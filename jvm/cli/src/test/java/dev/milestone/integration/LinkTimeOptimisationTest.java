package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.Installation;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTimeOptimisationTest extends ActionWorkbench {
  private static final String IN_LLD = " -Wl,--load-pass-plugin=$PLUGIN";
  private static final String SOURCES = " $CALCULATOR $P/programs/{ask.c,loops.c,answer.S}";
  private static final String RECIPE =
      "inline-25 no-selects no-sinking vectorise-4@loop#1 no-lsr@loop#1 order-by-pressure"
          + " reassign-registers place-blocks";

  @Test
  void fullLtoInLldGivesTheSmallerProgramThatWasMeasured() throws IOException {
    String options = modelsProposing(Recipe.parse("reassign-registers place-blocks"), Recipe.STOCK);
    String build = "clang-19 -Oz -flto -fuse-ld=lld -Rpass=milestone" + SOURCES;
    String expected = sh(build + " -Wl,--lto-obj-path=stock.o -o stock; ./stock").output();
    Result link =
        sh("MILESTONE_OPTIONS=" + options + " " + build + IN_LLD + " -Wl,--lto-obj-path=ours.o");
    Saving saving = Saving.in(link.output() + link.errors());
    assertEquals(ObjectSize.of(folder.resolve("stock.o")).total(), saving.stock());
    assertEquals(ObjectSize.of(folder.resolve("ours.o")).total(), saving.bytes());
    assertTrue(saving.bytes() < saving.stock(), saving.toString());
    assertEquals(expected, sh("./a.out").output());
  }

  @Test
  void aFileCompiledForSpeedKeepsItsCodeInAProgramCompiledForSize() throws IOException {
    sh(
        "echo 'void scale(float *a, float *b, int n) { while (n--) a[n] += 3 * b[n]; }' >hot.c;"
            + " clang-19 -O3 -flto -fPIC -c hot.c; clang-19 -Os -flto -fPIC -c $CALCULATOR");
    String link = " clang-19 -O2 -flto -fuse-ld=lld -shared hot.o calculator.o -o ";
    String size = " | awk '$4 == \"scale\" { print $2 }'";
    String stock = sh(link + "stock; llvm-nm-19 -S stock" + size).output();
    assertEquals(stock, sh(link + "ours" + IN_LLD + "; llvm-nm-19 -S ours" + size).output());
    assertTrue(
        ObjectSize.of(folder.resolve("ours")).total()
            < ObjectSize.of(folder.resolve("stock")).total());
    String asked = "MILESTONE_OPTIONS=objective=size" + link + "asked" + IN_LLD;
    assertNotEquals(stock, sh(asked + "; llvm-nm-19 -S asked" + size).output());
  }

  @ParameterizedTest
  @CsvSource({
    "programs/calculator.c,-g,true",
    "programs/calculator.c,-fPIC -shared,false",
    "programs/calculator.c,-r,false",
    "programs/calculator.c,-Xlinker --lto-O1,true",
    "programs/calculator.c,-Xlinker --lto-O3,true",
    "features/exceptions.cpp,-fno-pic -no-pie,true"
  })
  void theObjectScoredIsTheObjectLinked(String source, String flags, boolean runs)
      throws IOException {
    String options = " -Oz -flto -fuse-ld=lld -Wno-unused-command-line-argument " + flags;
    sh(
        (source.endsWith(".c") ? "clang-19" : "clang++-19")
            + options
            + " -c -o unit.o $P/"
            + source);
    sh("clang++-19" + options + " unit.o -Wl,--lto-obj-path=stock.o -o stock");
    try (Compilation lld = stoppedLink(options)) {
      build(lld, Plan.STOCK, "empty.o");
      Plan plan = everywhere(lld, RECIPE);
      build(lld, plan, "scored.o");
      lld.finish(plan);
      assertEquals("", lld.diagnostics());
    }
    assertSameBytes("stock.o", "empty.o");
    assertSameBytes("scored.o", "planned.o");
    assertFalse(Arrays.equals(bytes("stock.o"), bytes("planned.o")));
    if (runs) {
      assertEquals(sh("./stock").output(), sh("./planned").output());
    }
  }

  /** AArch64's code generator runs SimplifyCFG, which reads this setting. */
  @Test
  void theLastFunctionsSettingsDoNotReachTheCodeGenerator() throws IOException {
    String options = " -Os -flto -fuse-ld=lld --target=aarch64-linux-gnu -fPIC -shared -w";
    sh("clang-19" + options + " -Xclang -disable-llvm-passes -c -o unit.o $P/machine/shapes.c");
    try (Compilation lld = stoppedLink(options + " -nostdlib")) {
      Plan plan = everywhere(lld, "no-selects no-speculation no-sinking no-hoisting");
      build(lld, plan, "scored.o");
      lld.finish(plan);
    }
    assertSameBytes("scored.o", "planned.o");
  }

  @Test
  void aLoopHintDrawsNoRemarkFromLld() throws IOException {
    String options = modelsProposing(Recipe.parse("loop-distribute place-blocks"), Recipe.STOCK);
    String link = " clang-19 -Oz -flto -fuse-ld=lld $P/machine/shapes.c -Rpass=milestone";
    Result said = sh("MILESTONE_OPTIONS=" + options + link + IN_LLD);
    String remarks = said.output() + said.errors();
    assertSays(remarks, "loop-distribute");
    assertEquals(
        List.of(),
        remarks.lines().filter(line -> !line.isEmpty() && !line.contains("measured")).toList());
  }

  @Test
  void thinLtosModulesStayStockBesideAFullOne() throws IOException {
    String options = modelsProposing(Recipe.parse("order-by-pressure place-blocks"), Recipe.STOCK);
    sh("clang-19 -Oz -flto -c $CALCULATOR; clang-19 -Oz -flto=thin -c $P/programs/{ask,loops}.c");
    String link =
        " clang-19 -Oz -flto -fuse-ld=lld -fPIC -Wl,--thinlto-jobs=4,--export-dynamic"
            + " calculator.o ask.o loops.o $P/programs/answer.S -Wl,--lto-obj-path=";
    String expected = sh(link + "stock.o; ./a.out").output();
    assertEquals(
        expected,
        sh("MILESTONE_OPTIONS=" + options + link + "ours.o" + IN_LLD + "; ./a.out").output());
    assertFalse(Arrays.equals(bytes("stock.o"), bytes("ours.o")));
    assertSameBytes("stock.o1", "ours.o1");
    assertSameBytes("stock.o2", "ours.o2");
  }

  @ParameterizedTest
  @CsvSource({"full,true,false", "thin,true,true"})
  void theProgramIsStocksUnlessLldHasAFullModuleAndThePlugin(
      String mode, boolean inClang, boolean inLld) throws IOException {
    String build = "clang-19 -Oz -flto=" + mode + " -fuse-ld=lld -Wl,--thinlto-jobs=4" + SOURCES;
    String expected = sh(build + " -o stock; ./stock").output();
    Result ours =
        sh(build + (inClang ? " $WITH" : "") + (inLld ? IN_LLD : "") + " -o ours; ./ours");
    assertEquals(new Result(0, expected, ""), ours);
    assertSameBytes("stock", "ours");
  }

  @ParameterizedTest
  @CsvSource({
    "-Xlinker --lto-partitions=2,splits",
    "-fsanitize=cfi-icall -fvisibility=default,CFI",
    "-fsanitize=undefined,instrumented",
    "-fprofile-generate,profile",
    "--coverage,profile",
    "-pg,profile",
    "-finstrument-functions,profile",
    "-fsanitize-coverage=trace-pc-guard,profile"
  })
  void aLinkThatMustStayStockSaysWhy(String flags, String reason) throws IOException {
    String link = "clang-19 -Oz -flto -fuse-ld=lld -fPIC -shared -Rpass=milestone " + flags;
    sh("echo 'int call(int (*f)(int), int a) { return f(a * a) + 1; }' >call.c");
    sh(link + " -c call.c -w; " + link + " call.o -o stock");
    Result said = sh(link + " call.o -o ours" + IN_LLD);
    assertSays(said.output() + said.errors(), "compiled as stock", reason);
    assertSameBytes("stock", "ours");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-flto", "-flto=thin", "-flto -ffat-lto-objects"})
  void aRemarkSaysWhyTheCompileIsStock(String flags) throws IOException {
    assertCompilesAsStock("clang-19 -Oz $CALCULATOR " + flags, "LTO");
  }

  /** A link of unit.o that is stopped before LTO, and will write planned.o and planned. */
  private Compilation stoppedLink(String options) throws IOException {
    List<String> link = new ArrayList<>(List.of(("clang++-19" + options).split(" +")));
    link.add(folder.resolve("unit.o").toString());
    link.add("-Wl,--load-pass-plugin=" + Installation.current().labPlugin());
    link.add("-Wl,--lto-obj-path=" + folder.resolve("planned.o"));
    link.addAll(List.of("-o", folder.resolve("planned").toString()));
    return Compilation.start(link);
  }
}
