package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.counts.BranchCounts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Counting a run's branches, and optimising by the counts. */
class ProfileTest extends ActionWorkbench {
  private static final Path SKEWED = PROGRAMS.resolve("counts/skewed.c");
  private static final int TAG = 7;
  private static final Plan COUNTING = forModule(CountingActions.countBranches(TAG));
  private static final Plan USING = forModule(CountingActions.USE_PROFILE);

  private static Plan forModule(String recipe) {
    return new Plan(Recipe.parse(recipe), Map.of());
  }

  private BranchCounts counted() throws IOException {
    return BranchCounts.read(folder.resolve("counts")).get(TAG);
  }

  private Map<String, String> count(Compilation clang) throws IOException {
    build(clang, COUNTING, "counting.o");
    sh("clang++-19 -fuse-ld=gold counting.o; mkdir counts; MILESTONE_COUNTS=counts ./a.out");
    return counted().counts();
  }

  /** A function's first group of counts, without its shape. */
  private String ways(String function) throws IOException {
    return counted().counts().get(function).split("[: ]", -1)[1];
  }

  @Test
  void countsAreExactAndAddUpOverRunsThatNeverExitInOrder() throws Exception {
    try (Compilation clang = stopped(SKEWED, "-O3")) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, COUNTING, "counting.o");
    }
    sh("clang-19 -static -s -fuse-ld=gold counting.o -o counting; mkdir counts");
    String expected = run("stock.o");
    assertEquals(expected, sh("./counting").output());
    assertEquals(expected, sh("MILESTONE_COUNTS=missing ./counting").output());
    assertEquals(Map.of(), BranchCounts.read(folder.resolve("counts")));

    assertEquals(expected, sh("MILESTONE_COUNTS=counts ./counting").output());
    assertEquals(SKEWED.toString(), counted().source());
    assertEquals("1000,10,990", ways("choose"));
    assertEquals("1000,997,1,1,1", ways("dispatch"));
    assertFalse(counted().counts().containsKey("unvisited"));
    assertEquals(2 * 999, counted().instructions().get("usual"));

    // The first still sleeps, and holds its file, when the second starts.
    sh(
        "export MILESTONE_COUNTS=counts; mkfifo out; ./counting 60 >out & read -r <out;"
            + " ./counting; kill -KILL $!");
    assertEquals("3000,30,2970", ways("choose"));
    assertEquals(2, sh("ls counts").output().lines().count());
  }

  @ParameterizedTest
  @EnumSource(names = {"AARCH64", "RISCV64"})
  void otherLinuxTargetsCountAlike(Target target) throws Exception {
    try (Compilation clang = stopped(SKEWED, "-O2 " + flagsOf(target))) {
      build(clang, COUNTING, "counting.o");
    }
    linkAndRun(target, "counting.o");
    String run = String.join(" ", target.runCommand(folder.resolve("counting.o.elf")));
    sh("mkdir counts; MILESTONE_COUNTS=counts " + run);
    assertEquals("1000,10,990", ways("choose"));
  }

  @Test
  void bareMetalCannotCountAndSaysSo() throws Exception {
    Path source = Files.writeString(folder.resolve("a.c"), "int f(int x) { return x + 1; }");
    try (Compilation clang = stopped(source, "-O2 --target=thumbv7em-none-eabi")) {
      Attempt attempt = clang.attempt(clang.lower(COUNTING), false);
      assertSays(assertInstanceOf(Attempt.Refused.class, attempt).reason(), "needs Linux");
    }
  }

  @Test
  void countsSteerTheFunctionsThatRanAndSpareTheOthers() throws Exception {
    try (Compilation clang = stopped(SKEWED, "-O3 -ffunction-sections")) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, USING, "uncounted.o");
      Plan plan = USING.withCounts(count(clang));
      build(clang, plan, "ours.o");
      clang.finish(plan);
    }
    assertSameBytes("stock.o", "uncounted.o");
    assertSameBytes("ours.o", "planned.o");
    assertEquals(run("stock.o"), run("ours.o"));
    Map<String, String> ours = code("ours.o");
    assertEquals(code("stock.o").get("unvisited"), ours.get("unvisited"));
    assertSays(ours.get("hot.apply"), "$0x3039"); // The usual target's 12345, inlined.
    String choose = ours.get("hot.choose");
    assertTrue(choose.indexOf("$0x5,") < choose.indexOf("ret"), choose);
  }

  @Test
  void countsAreTheSameUnderAnyRecipeAndUnderDebugging() throws Exception {
    Map<String, String> plain;
    try (Compilation clang = stopped(SKEWED, "-O3")) {
      plain = count(clang);
    }
    try (Compilation clang = stopped(SKEWED, "-O3 -g")) {
      Plan recipes =
          everywhere(clang, "merge-blocks-first no-first-simplifycfg no-selects no-inline");
      build(clang, new Plan(COUNTING.module(), recipes.functions()), "counting.o");
    }
    sh("rm counts/*; clang-19 -fuse-ld=gold counting.o; MILESTONE_COUNTS=counts ./a.out");
    assertEquals(plain, counted().counts());
  }

  @Test
  void malformedCountsAreIgnoredAndWrongOnesDoNoHarm() throws Exception {
    try (Compilation clang = stopped(SKEWED, "-O3")) {
      Map<String, String> real = count(clang);
      build(clang, USING.withCounts(Map.of("elsewhere", "1:1")), "unprofiled.o");
      String expected = run("unprofiled.o");
      for (String list :
          List.of("", "x", "-1", "1,,2", "1*99999999999999", "9".repeat(30), "0,5")) {
        build(clang, USING.withCounts(replace(real, list)), "ours.o");
        assertSameBytes("unprofiled.o", "ours.o");
      }
      for (String list : List.of("1", "1,0,18446744073709551615", "18446744073709551615*3")) {
        build(clang, USING.withCounts(replace(real, list)), "ours.o");
        assertFalse(Arrays.equals(bytes("unprofiled.o"), bytes("ours.o")), list);
        assertEquals(expected, run("ours.o"));
      }
    }
  }

  private static Map<String, String> replace(Map<String, String> counts, String list) {
    Map<String, String> replaced = new HashMap<>(counts);
    replaced.replaceAll((function, text) -> text.replaceAll(":\\S+", ":" + list));
    return replaced;
  }

  @ParameterizedTest
  @CsvSource({"generate,use", "instr-generate,instr-use"})
  void theUsersOwnProfileWins(String generate, String use) throws Exception {
    Map<String, String> counts;
    try (Compilation clang = stopped(CALCULATOR, "-O2")) {
      counts = count(clang);
    }
    sh(
        "clang-19 -O2 -fuse-ld=gold -fprofile-%s %s; LLVM_PROFILE_FILE=raw ./a.out;"
                .formatted(generate, "$CALCULATOR")
            + " llvm-profdata-19 merge raw -o own");
    try (Compilation clang = stopped(CALCULATOR, "-O2 -fprofile-" + use + "=" + folder + "/own")) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, USING.withCounts(counts), "ours.o");
    }
    assertSameBytes("stock.o", "ours.o");
  }

  @ParameterizedTest
  @CsvSource({
    "exceptions.cpp,''",
    "coroutines.cpp,-std=c++20",
    "computed_goto.c,''",
    "setjmp.c,''",
    "tail_calls.c,''"
  })
  void theProgramMeansTheSameWhileCountingAndAfter(String source, String flags) throws Exception {
    try (Compilation clang = stopped(PROGRAMS.resolve("features/" + source), "-O2 " + flags)) {
      build(clang, Plan.STOCK, "stock.o");
      Map<String, String> counts = count(clang);
      assertFalse(counts.isEmpty());
      String both = CountingActions.USE_PROFILE + " " + CountingActions.countWork(TAG);
      build(clang, forModule(both).withCounts(counts), "ours.o");
    }
    String expected = run("stock.o");
    assertEquals(expected, run("counting.o"));
    assertEquals(expected, run("ours.o"));
  }

  @Test
  void aLinkCountsAndUsesCountsUnderFullLto() throws Exception {
    String expected =
        sh("clang-19 -O2 -flto -c $P/counts/skewed.c; clang-19 -flto -fuse-ld=lld skewed.o; ./a.out")
            .output();
    link(COUNTING);
    assertEquals(expected, sh("mkdir counts; MILESTONE_COUNTS=counts ./linked").output());
    assertEquals("1000,10,990", ways("choose"));
    link(USING.withCounts(counted().counts()));
    assertEquals(expected, sh("./linked").output());
    assertSays(sh("llvm-objdump-19 -d --disassemble-symbols=apply linked").output(), "$0x3039");
  }

  private void link(Plan plan) throws IOException {
    String command = "clang-19 -O2 -flto -fuse-ld=lld -static skewed.o -o linked";
    try (Compilation lld = Compilation.start(List.of(command.split(" ")), true, folder, Map.of())) {
      lld.finish(plan);
    }
  }

  @Test
  void theCountsOfAnInlineFunctionReachEveryModuleThatHoldsIt() throws Exception {
    String shared =
        "volatile extern int sink; __attribute__((noinline)) inline void shared(int i) {"
            + " if (i) sink = 1; } ";
    List<String> ends =
        List.of(
            "volatile int sink; void other(int); int main(int n, char **) { shared(n); other(n); }",
            "void other(int n) { shared(n - 1); }");
    for (int tag = 0; tag < ends.size(); tag++) {
      Path source = Files.writeString(folder.resolve(tag + ".cpp"), shared + ends.get(tag));
      try (Compilation clang = stopped(source, "-O2")) {
        build(clang, forModule(CountingActions.countBranches(tag)), tag + ".o");
      }
    }
    sh("clang++-19 -fuse-ld=gold 0.o 1.o; mkdir counts; MILESTONE_COUNTS=counts ./a.out");
    Map<Integer, BranchCounts> modules = BranchCounts.read(folder.resolve("counts"));
    for (int tag = 0; tag < ends.size(); tag++) {
      assertSays(modules.get(tag).counts().get("_Z6sharedi"), ":2,1,1");
    }
  }

  @Test
  void aTruncatedOrNewerFileIsAnErrorThatNamesIt() throws Exception {
    try (Compilation clang = stopped(SKEWED, "-O1")) {
      count(clang);
    }
    sh("cp counts/* whole; truncate -s 100 counts/*");
    assertSays(
        assertThrows(MilestoneException.class, this::counted).getMessage(),
        ".branches",
        "truncated");
    sh("printf '\\2' | dd of=whole bs=1 seek=23 conv=notrunc; cp whole counts/*");
    assertSays(assertThrows(MilestoneException.class, this::counted).getMessage(), "version");
  }
}
