package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.measure.FunctionMeasurement.Call;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Plan;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallSitesTest extends ActionWorkbench {
  private static final Path CALLS = PROGRAMS.resolve("sites/calls.c");

  @ParameterizedTest
  @ValueSource(strings = {"", "-DEDITED"})
  void aDecisionReachesExactlyItsCallWhateverIsEditedElsewhere(String edit) throws IOException {
    try (Compilation clang = stopped(CALLS, "-Oz -ffunction-sections " + edit)) {
      build(clang, Plan.STOCK, "stock.o");
      assertEquals(List.of(1L, 1L, 1L), callsLeft("stock.o", "large"));
      assertEquals(List.of(0L, 0L, 0L), callsLeft("stock.o", "small"));
      assertDecides(clang, "large", "inline@large#2", List.of(1L, 0L, 1L));
      assertDecides(clang, "large", "no-inline@large#1 inline@large", List.of(1L, 0L, 0L));
      assertDecides(clang, "small", "no-inline@small#3", List.of(0L, 0L, 1L));
      assertDecides(clang, "small", "inline@small#1 no-inline", List.of(0L, 1L, 1L));
    }
  }

  @Test
  void noPlanInlinesWhatMustStayACall() throws IOException {
    Set<String> kept =
        Set.of(
            "kept_apart",
            "needs_feature",
            "replaceable",
            "placed",
            "jumps",
            "allocates",
            "recurses",
            "mark");
    String recipe = "inline@large inline@" + String.join(" inline@", kept);
    try (Compilation clang = stopped(CALLS, "-Oz")) {
      build(clang, Plan.STOCK, "stock.o");
      Measurement ours = build(clang, only("calls_the_rest", recipe), "ours.o");
      assertEquals(
          kept,
          ours.functions().get("calls_the_rest").calls().stream()
              .map(Call::callee)
              .collect(Collectors.toSet()));
      assertEquals(run("stock.o"), run("ours.o"));
    }
  }

  private void assertDecides(Compilation clang, String callee, String recipe, List<Long> left)
      throws IOException {
    build(clang, only("calls_" + callee, recipe), "ours.o");
    assertEquals(left, callsLeft("ours.o", callee), recipe);
    assertEquals(Set.of("calls_" + callee), functionsThatDiffer("ours.o", "stock.o"));
    assertEquals(run("stock.o"), run("ours.o"));
  }

  private List<Long> callsLeft(String object, String callee) throws IOException {
    return stretches(object, "calls_" + callee).stream()
        .map(code -> count(code, "PLT32\\s+" + callee))
        .toList();
  }
}
