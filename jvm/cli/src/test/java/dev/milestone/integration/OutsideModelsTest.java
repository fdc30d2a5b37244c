package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.outside.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A user's model steers a real compile, within the fences. */
class OutsideModelsTest extends PlanWorkbench {
  private static final String CALLS = " $P/sites/calls.c -ffunction-sections";
  private static final String EXAMPLE = "$P/../extras/models/inliner.onnx";

  @BeforeEach
  void writeModels() throws IOException {
    TinyModels.write(TinyModels.constant(Role.INLINER, 1), folder.resolve("Always.onnx"));
    TinyModels.write(TinyModels.constant(Role.INLINER, -1), folder.resolve("Never.onnx"));
  }

  /** Compiles to ours.o, and returns the remarks. */
  private String compile(String options, String arguments) throws IOException {
    return sh(clang(options) + arguments + " -Rpass=milestone -o ours.o").errors();
  }

  private long calls(String caller, String callee) throws IOException {
    return count(
        sh("llvm-objdump-19 -dr --disassemble-symbols=" + caller + " ours.o").output(),
        "PLT32\\s+" + callee + "\\b");
  }

  @Test
  void forSpeedTheInlinerDecidesAllButWhatMustStayACall() throws IOException {
    sh("clang-19 -O2 -c -o stock.o" + CALLS);
    assertSays(
        compile("inliner=Never.onnx", "-O2" + CALLS),
        "calls_small: against LLVM: no-inline@small#1");
    assertEquals(
        List.of(3L, 3L), List.of(calls("calls_small", "small"), calls("calls_large", "large")));
    assertRunsAsStock("clang-19");

    TinyModels.write(
        TinyModels.linear(Role.INLINER, -10, Map.of("callee_instructions", 1f)),
        folder.resolve("large.onnx"));
    compile("inliner=large.onnx", "-O2 -mllvm -inline-threshold=0" + CALLS);
    assertEquals(
        List.of(3L, 0L), List.of(calls("calls_small", "small"), calls("calls_large", "large")));
    for (String kept : List.of("kept_apart", "needs_feature", "replaceable", "placed", "jumps")) {
      assertEquals(1, calls("calls_the_rest", kept), kept);
    }
    assertRunsAsStock("clang-19");
  }

  @Test
  void forSizeAGoodInlinerIsFollowedAndABadOneTurnedDown() throws IOException {
    String alone = ";scope=module";
    assertSays(
        compile("inliner=Always.onnx" + alone, "-Oz" + CALLS), "so its decisions were turned down");
    assertEquals(3, calls("calls_large", "large"));

    // Calls of a few bytes each are smaller than the copies that LLVM makes.
    Files.writeString(
        folder.resolve("wide.c"),
        "long cell, other; static void set(void) { cell = 1, other = 2; } void step(void);\n"
            + ("void run(void) {" + " set(), step();".repeat(9) + " }\n"));
    compile(alone, "-Oz wide.c");
    long without = size("ours.o");
    String told = compile("inliner=Never.onnx" + alone, "-Oz wide.c");
    assertSays(told, "calls: 9; inlined: 0; kept: 9; against LLVM: 9");
    assertTrue(size("ours.o") < without, told);
    assertEquals(size("ours.o"), Saving.in(told).bytes());
  }

  @Test
  void runawayGrowthIsStopped() throws IOException {
    StringBuilder source =
        new StringBuilder("volatile int v; void f0(void) {" + " v = v + 1;".repeat(40) + " }\n");
    for (int level = 1; level <= 30; level++) {
      source.append("void f%d(void) { f%d(), f0(), f%2$d(); }%n".formatted(level, level - 1));
    }
    Files.writeString(folder.resolve("doubling.c"), source);
    assertSays(
        compile("inliner=Always.onnx;effort=fast", "-O1 doubling.c"),
        "stopped from adding more than 2000 IR instructions");
  }

  @Test
  void theStackLimitOverrulesTheInliner() throws IOException {
    Files.writeString(
        folder.resolve("deep.c"),
        """
        void use(char *);
        void wide(void) { char bytes[900]; use(bytes); }
        void narrow(void) { use(0); }
        void both(void) { wide(); narrow(); narrow(); }
        """);
    compile("inliner=Never.onnx", "-O2 deep.c");
    assertEquals(1, calls("both", "wide"));
    assertSays(
        compile("inliner=Never.onnx;max-stack=1", "-O2 deep.c"), "turned down, since a call chain");
    assertEquals(0, calls("both", "wide"));
  }

  @Test
  void aPlanReplaysWithoutTheModelAndIsStaleUnderAnother() throws IOException {
    sh("cp Never.onnx m.onnx");
    quietly(clang("inliner=m.onnx;record=plans") + "-O2 -o recorded.o" + CALLS);
    quietly(clang("plan=plans" + NO_MODELS) + "-O2 -o ours.o" + CALLS);
    assertSameBytes("recorded.o", "ours.o");
    assertEquals(3, calls("calls_small", "small"));
    quietly(clang("plan=plans;inliner=Never.onnx" + NO_MODELS) + "-O2 -o ours.o" + CALLS);

    String key = "MILESTONE_OPTIONS=inliner=m.onnx $DIST/bin/milestone cache-key";
    assertNotEquals(sh(key).output(), sh("cp Always.onnx m.onnx; " + key).output());
    assertSays(compile("plan=plans;inliner=m.onnx", "-O2" + CALLS), "under these flags and models");
    assertEquals(0, calls("calls_small", "small"));
  }

  @Test
  void theInlinerDecidesInOptAndInTheLinker() throws IOException {
    sh("clang-19 -O2 -Xclang -disable-llvm-passes -emit-llvm -c -o calls.bc" + CALLS);
    sh(
        "opt-19 -load-pass-plugin=$PLUGIN -passes='milestone<inliner=./Never.onnx>' calls.bc | llc-19 -filetype=obj -o ours.o");
    assertEquals(3, calls("calls_small", "small"));
    sh(
        "echo 'volatile int v; void set(void) { v = 1; }' >a.c; echo 'void set(void); int main() { set(); }' >b.c");
    sh(
        "MILESTONE_OPTIONS=inliner=Never.onnx clang-19 -O2 -flto -fuse-ld=lld -Wl,--load-pass-plugin=$PLUGIN a.c b.c; ./a.out");
    assertSays(sh("llvm-nm-19 a.out").output(), " set\n");
  }

  @Test
  void aScorerIsAskedInOpt() throws IOException {
    TinyModels.write(TinyModels.constant(Role.SCORER, Float.NaN), folder.resolve("Time.onnx"));
    sh("clang-19 -O2 -Xclang -disable-llvm-passes -emit-llvm -c -o calls.bc" + CALLS);
    assertSays(
        attempt(
                "opt-19 -load-pass-plugin=$PLUGIN -passes='milestone<scorer=Time.onnx>' calls.bc -disable-output")
            .errors(),
        "expected finite numbers in 'log_time'");
  }

  @Test
  void aScorerAndItsInverseChooseOtherwiseOnAnyTarget() throws IOException {
    Files.writeString(
        folder.resolve("sum.c"),
        "void add(int *a, int *b, int n) { for (int i = 0; i < n; i++) a[i] += b[i]; }\n");
    List<Long> sizes = new ArrayList<>();
    for (float sign : new float[] {1, -1}) {
      TinyModels.write(
          TinyModels.linear(
              Role.SCORER,
              0,
              Map.of("candidate_instructions", sign / 50, "stock_instructions", -sign / 50)),
          folder.resolve("Time.onnx"));
      assertSays(
          compile("scorer=Time.onnx;effort=max", "--target=aarch64-linux-gnu -O3 sum.c"),
          "scorer: Time.onnx");
      sizes.add(size("ours.o"));
    }
    sh("clang-19 --target=aarch64-linux-gnu -O3 -c sum.c -o stock.o");
    assertTrue(sizes.get(0) < size("stock.o") && size("stock.o") < sizes.get(1), sizes.toString());
  }

  @Test
  void theExampleSavesBytesWithNoProcessSocketOrFile() throws IOException {
    sh("clang++-19 -Oz -c $P/programs/warehouse.cpp -o stock.o");
    String told =
        sh("MILESTONE_OPTIONS=inliner="
                + EXAMPLE
                + " strace -f -qq -o trace -e trace=%network,execve,openat,mkdir"
                + " clang++-19 $WITH -Oz -Rpass=milestone -c $P/programs/warehouse.cpp -o ours.o")
            .errors();
    Matcher alone =
        Pattern.compile("against LLVM: [1-9]\\d*; measured (\\d+) to (\\d+)").matcher(told);
    assertTrue(alone.find(), told);
    assertTrue(size("ours.o") < Long.parseLong(alone.group(2)), "the policy adds to it: " + told);
    assertTrue(Long.parseLong(alone.group(2)) < size("stock.o"), told);
    assertRunsAsStock("clang++-19");
    String trace = Files.readString(folder.resolve("trace"));
    assertEquals(1, count(trace, "execve\\("));
    assertEquals(0, count(trace, "socket|mkdir|\"(?!ours)[^\"]*\", [^)]*O_CREAT"), trace);
  }
}
