package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Milestone's own passes in the code generator, each followed by LLVM's machine verifier. */
class MachinePassesTest extends ActionWorkbench {
  private static final String VERIFIED = " -mllvm -verify-machineinstrs";
  private static final String ALL =
      "flat-frequencies insist-on-low-registers reassign-registers place-blocks";
  private static final List<String> RECIPES = List.of("reassign-registers", "place-blocks", ALL);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Oz",
        "-Os -fPIC -fstack-protector-all -fcf-protection=full -fpatchable-function-entry=3",
        "-Oz -fstack-clash-protection -mretpoline -fzero-call-used-regs=all"
      })
  void x86CodeGivesStocksResults(String flags) throws IOException {
    try (Compilation clang = stopped(SHAPES, flags + VERIFIED)) {
      build(clang, Plan.STOCK, "stock.o");
      String expected = run("stock.o");
      for (String recipe : RECIPES) {
        buildOther(clang, everywhere(clang, recipe));
        assertEquals(expected, run("ours.o"), recipe);
      }
      clang.finish(everywhere(clang, ALL));
      assertSameBytes("ours.o", "planned.o");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "thumbv6m-none-eabi",
        "thumbv7m-none-eabi -mexecute-only -fno-omit-frame-pointer",
        "armv7a-linux-gnueabi -mthumb -fno-pic -ffixed-r9"
      })
  void thumbCodeGivesStocksResults(String target) throws IOException {
    sh("clang-19 -Oz --target=thumbv6m-none-eabi -ffreestanding -c $P/machine/start_arm.c");
    String run =
        "ld.lld-19 %s start_arm.o \"$(arm-none-eabi-gcc -mcpu=cortex-m0 -print-libgcc-file-name)\";"
            + " qemu-arm a.out";
    try (Compilation clang = stopped(SHAPES, "-Oz -ffreestanding --target=" + target + VERIFIED)) {
      build(clang, Plan.STOCK, "stock.o");
      String expected = sh(run.formatted("stock.o")).output();
      for (String recipe : RECIPES) {
        buildOther(clang, everywhere(clang, recipe));
        assertEquals(expected, sh(run.formatted("ours.o")).output(), recipe);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Oz -mapxf",
        "-Os --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m85 -mbranch-protection=standard"
      })
  void codeThatCannotRunHereStillPassesTheVerifier(String flags) throws IOException {
    try (Compilation clang = stopped(SHAPES, flags + " -ffreestanding" + VERIFIED)) {
      build(clang, Plan.STOCK, "stock.o");
      buildOther(clang, everywhere(clang, ALL));
    }
  }

  /** With pushed arguments, stock's own rules under -Oz are wrong between the pops that follow. */
  @ParameterizedTest
  @ValueSource(strings = {"-Os", "-Oz -mllvm -no-x86-call-frame-opt"})
  void exceptionsAndProfilersUnwindFromEveryInstruction(String flags) throws IOException {
    try (Compilation clang = stopped(PROGRAMS.resolve("machine/unwinding.cpp"), flags + VERIFIED)) {
      build(clang, Plan.STOCK, "stock.o");
      String expected = run("stock.o");
      for (String recipe : List.of(ALL, ALL + " frame-pointer no-block-placement")) {
        Map<String, Recipe> recipes = new HashMap<>(everywhere(clang, recipe).functions());
        assertTrue(recipes.keySet().removeIf(name -> name.contains("flip_trap_flag")));
        buildOther(clang, new Plan(Recipe.STOCK, recipes));
        assertEquals(expected, run("ours.o"), recipe);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-fno-asynchronous-unwind-tables", "--target=thumbv7em-none-eabi -ffreestanding"})
  void debugInformationChangesNoInstruction(String flags) throws IOException {
    for (String debug : List.of("-g0", "-g")) {
      try (Compilation clang = stopped(SHAPES, "-Oz -ffunction-sections " + flags + " " + debug)) {
        build(clang, everywhere(clang, ALL), "ours" + debug + ".o");
      }
    }
    assertEquals(Set.of(), functionsThatDiffer("ours-g0.o", "ours-g.o"));
  }

  @Test
  void aCandidateWhoseStackProbeWouldOverwriteAValueIsRefused() throws IOException {
    Path source = PROGRAMS.resolve("machine/probed.c");
    try (Compilation clang = stopped(source, "-Oz -fstack-clash-protection")) {
      build(clang, Plan.STOCK, "stock.o");
      Attempt attempt = clang.attempt(clang.lower(only("late", "reassign-registers")), false);
      assertSays(assertInstanceOf(Attempt.Refused.class, attempt).reason(), "stack probe", "late");
      buildOther(clang, only("late", "reassign-registers no-shrink-wrap"));
    }
    assertEquals(run("stock.o"), run("ours.o"));
  }

  @Test
  void aCandidateThatWouldLoseItsRealigningPrologueIsRefused() throws IOException {
    Path source = PROGRAMS.resolve("machine/probed.c");
    try (Compilation clang = stopped(source, "-Os -fstack-clash-protection -DALIGNMENT=8192")) {
      Attempt attempt = clang.attempt(clang.lower(only("late", "no-machine-cse")), false);
      assertSays(assertInstanceOf(Attempt.Refused.class, attempt).reason(), "stack probe", "late");
      build(clang, only("late", "no-shrink-wrap"), "ours.o");
    }
    sh("clang-19 -Os -c $P/machine/probed.c");
    assertEquals(run("probed.o"), run("ours.o"));
  }

  /** A debugger would unwind from a block ahead of the prologue as if it had no frame. */
  @Test
  void onThumbNoBlockCrossesASunkenPrologue() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("sunken.c"),
            """
            unsigned f(unsigned);
            volatile unsigned v, w;
            unsigned sunken(unsigned a) {
              if (a == 0) { if (v) w = a; return w; }
              while (v > 9) if (v) w = a;
              while (f(v)) w += f(w);
              while (f(v)) w += f(w);
              return f(w) + 1;
            }
            """);
    try (Compilation clang =
        stopped(source, "-Oz -ffunction-sections --target=thumbv7em-none-eabi")) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, only("sunken", "place-blocks"), "ours.o");
    }
    for (String object : List.of("stock.o", "ours.o")) {
      String code = code(object).get("sunken");
      assertEquals(1, count(code, "<sunken>:\\s+cbz.*\\s+push"), code);
    }
  }

  @Test
  void aPassChangesOnlyTheFunctionThatNamesIt() throws IOException {
    try (Compilation clang = stopped(SHAPES, "-Oz -ffunction-sections")) {
      sh("clang-19 -Oz -ffunction-sections -c $P/machine/shapes.c -o stock.o");
      clang.finish(only("table", ALL));
    }
    assertEquals(Set.of("table"), functionsThatDiffer("planned.o", "stock.o"));
  }

  private void buildOther(Compilation clang, Plan plan) throws IOException {
    build(clang, plan, "ours.o");
    assertFalse(Arrays.equals(bytes("stock.o"), bytes("ours.o")), "no code changed: " + plan);
  }
}
