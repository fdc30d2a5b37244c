package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Sites;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopsTest extends ActionWorkbench {
  private static final Path THREE_LOOPS = PROGRAMS.resolve("sites/three_loops.c");
  private static final Path FLOATS = PROGRAMS.resolve("sites/floats.c");
  private static final List<String> VECTORISING =
      List.of("vectorise-4@loop#1", "vectorise-8@loop#1", "interleave-2@loop#1");

  @ParameterizedTest
  @CsvSource({
    "no-lsr,2,-Os -DSTEP=STRIDED",
    "no-lsr,3,-Os -DSTEP=STRIDED",
    "no-lsr,4,-Os -DSTEP=STRIDED",
    "no-unroll,3,-O2 -fno-vectorize",
    "unroll,2,-Oz",
    "unroll-2,3,-Oz",
    "unroll-4,4,-Oz",
    "vectorise-4,2,-Oz",
    "vectorise-8,3,-Oz",
    "interleave-2,4,-Oz",
    "no-vectorise,3,-O2 -DCOUNT=800",
    "distribute,3,-Os -DSTEP=CARRIED"
  })
  void anActionChangesTheCodeOfItsLoopAlone(String action, int site, String flags)
      throws IOException {
    // In the order of the source, each loop's code lies between its own two marks.
    String ordered = " -ffunction-sections -mllvm -disable-block-placement";
    try (Compilation clang = stopped(THREE_LOOPS, flags + ordered)) {
      build(clang, Plan.STOCK, "stock.o");
      clang.finish(only("three", Sites.onLoop(action, site)));
    }
    List<String> stock = operations("stock.o");
    List<String> ours = operations("planned.o");
    // The third stretch is the end of the outer loop.
    assertEquals(
        List.of(site == 4 ? 3 : site - 2),
        IntStream.range(0, 4).filter(i -> !stock.get(i).equals(ours.get(i))).boxed().toList());
    assertEquals(run("stock.o"), run("planned.o"));
  }

  /** Stock runs these passes again later, so the log shows more than the code does. */
  @ParameterizedTest
  @CsvSource({
    "no-licm,LICMPass,while",
    "no-indvars,IndVarSimplifyPass,while",
    "no-unswitch,SimpleLoopUnswitchPass,while",
    "no-idiom,LoopIdiomRecognizePass,while",
    "rotate,milestone::RotateLoopPass,do for outer",
    "licm,LICMPass,do for outer",
    "indvars,IndVarSimplifyPass,do for outer"
  })
  void aPassIsLeftOutOfOneLoopOrAddedToOne(String action, String pass, String skipped)
      throws IOException {
    String flags = "-Oz -fno-discard-value-names -Xclang -fdebug-pass-manager";
    try (Compilation clang = stopped(THREE_LOOPS, flags)) {
      build(clang, Plan.STOCK, "stock.o");
      clang.finish(only("three", Sites.onLoop(action, 3)));
      Set<String> headers = new TreeSet<>();
      Pattern.compile("Skipping pass: " + pass + " on (?:loop %)?([a-z]+)")
          .matcher(clang.diagnostics())
          .results()
          .forEach(line -> headers.add(line.group(1)));
      assertEquals(skipped, String.join(" ", headers));
    }
    assertEquals(run("stock.o"), run("planned.o"));
  }

  @Test
  void aLoopIsRotatedEvenUnderOz() throws IOException {
    try (Compilation clang = stopped(THREE_LOOPS, "-Oz -ffunction-sections")) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, only("three", "rotate"), "ours.o");
      assertEquals(Set.of("three"), functionsThatDiffer("ours.o", "stock.o"));
      assertEquals(run("stock.o"), run("ours.o"));
    }
  }

  @Test
  void noHintChangesABitOfAFloatingPointResult() throws IOException {
    String flags = "-Oz -ffunction-sections -fno-math-errno -fveclib=libmvec";
    try (Compilation clang = stopped(FLOATS, flags)) {
      build(clang, Plan.STOCK, "stock.o");
      String expected = run("stock.o");
      for (String action : VECTORISING) {
        build(clang, everywhere(clang, action), "ours.o");
        assertEquals(Set.of("scale"), functionsThatDiffer("ours.o", "stock.o"), action);
        assertEquals(expected, run("ours.o"), action);
      }
      sh("clang-19 -Oz -c $P/sites/floats.c '-DPRAGMA=_Pragma(\"clang loop vectorize_width(4)\")'");
      assertNotEquals(expected, run("floats.o"), "the same hint as a pragma reorders the sum");
    }
  }

  @ParameterizedTest
  @CsvSource({"thumbv8.1m.main-none-eabihf -mcpu=cortex-m55", "armv7a-linux-gnueabihf -mfpu=neon"})
  void noHintGivesFloatsToAVectorUnitThatFlushesDenormals(String target) throws IOException {
    try (Compilation clang = stopped(FLOATS, "-Oz --target=" + target)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, everywhere(clang, VECTORISING.get(0)), "ours.o");
      assertSameBytes("stock.o", "ours.o");
    }
  }

  @Test
  void theUsersPragmasAndTheirWarningsStayAndNoHintAddsOne() throws IOException {
    try (Compilation clang =
        stopped(PROGRAMS.resolve("sites/pragmas.c"), "-Oz -ffunction-sections")) {
      build(clang, Plan.STOCK, "stock.o");
      clang.finish(everywhere(clang, "vectorise-4@loop#1 distribute@loop#1 unroll-2@loop#1"));
      assertEquals(Set.of("unmarked"), functionsThatDiffer("planned.o", "stock.o"));
      assertEquals(1, count(clang.diagnostics(), "warning: "), clang.diagnostics());
      assertSays(clang.diagnostics(), "loop not vectorized", "impossible");
    }
  }

  /** Each stretch without its operands, which another loop's change may shift. */
  private List<String> operations(String object) throws IOException {
    return stretches(object, "three").stream()
        .map(code -> code.replaceAll("(?m)^\\s*(?:nop.*\n|(\\S+).*)", "$1"))
        .toList();
  }
}
