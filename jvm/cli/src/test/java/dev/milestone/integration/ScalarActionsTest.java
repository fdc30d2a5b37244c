package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class ScalarActionsTest extends ActionWorkbench {
  private static final Path PROGRAM = PROGRAMS.resolve("machine/hot_paths.c");
  private static final String FLAGS = "-O3 -ffunction-sections";

  @Test
  void everyActionChangesSomeCodeAndNoResult() throws IOException {
    List<String> idle = new ArrayList<>();
    try (Compilation clang = stopped(PROGRAM, FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      String expected = run("stock.o");
      for (Action action : ScalarActions.all()) {
        build(clang, everywhere(clang, action.name()), "ours.o");
        if (Arrays.equals(bytes("stock.o"), bytes("ours.o"))) {
          idle.add(action.name());
        } else {
          assertEquals(expected, run("ours.o"), action.name());
        }
      }
    }
    assertEquals(List.of(ScalarActions.FOR_SPEED), idle);
  }

  @Test
  void anActionLeavesTheOtherFunctionsAlone() throws IOException {
    try (Compilation clang = stopped(PROGRAM, FLAGS)) {
      build(clang, Plan.STOCK, "stock.o");
      String all =
          ScalarActions.all().stream()
              .map(Action::name)
              .filter(name -> !name.startsWith("for-"))
              .collect(Collectors.joining(" "));
      build(clang, only("search", all), "ours.o");
      assertEquals(Set.of("search"), functionsThatDiffer("stock.o", "ours.o"));
      String sections = sh("llvm-readelf-19 -SW ours.o | grep ' .text.* 64$'").output();
      assertEquals(1, sections.lines().count(), sections);
      assertSays(sections, ".text.search");
    }
  }

  @Test
  void searchBytesTakesOnlyLoopsThatDoNothingButSearch() throws IOException {
    assertEquals(Set.of("find", "find_high", "length"), scannersChangedBy("search-bytes", ""));
  }

  @Test
  void searchBytesCallsNoLibraryInAFreestandingProgram() throws IOException {
    assertEquals(Set.of(), scannersChangedBy("search-bytes", " -ffreestanding"));
  }

  @Test
  void classifyBytesTakesLoopsThatTestOneByteSeveralTimes() throws IOException {
    assertEquals(Set.of("markup", "name"), scannersChangedBy("classify-bytes", ""));
    assertEquals(Set.of(), scannersChangedBy("classify-bytes", " -fno-jump-tables"));
  }

  private Set<String> scannersChangedBy(String recipe, String flags) throws IOException {
    try (Compilation clang = stopped(PROGRAMS.resolve("machine/scanners.c"), FLAGS + flags)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, everywhere(clang, recipe), "ours.o");
      assertEquals(run("stock.o"), run("ours.o"));
      return functionsThatDiffer("stock.o", "ours.o");
    }
  }

  @Test
  void forSpeedUndoesTheMarksOfOz() throws IOException {
    try (Compilation clang = stopped(PROGRAM, "-Oz -ffunction-sections")) {
      long stock = build(clang, Plan.STOCK, "stock.o").bytes();
      assertTrue(
          build(clang, everywhere(clang, ScalarActions.FOR_SPEED), "ours.o").bytes() > stock);
      assertEquals(run("stock.o"), run("ours.o"));
    }
  }
}
