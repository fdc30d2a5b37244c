package dev.milestone.core.search;

import static dev.milestone.core.measure.FunctionMeasurement.ENTRY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.measure.CallSite;
import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Recipe;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class InliningMoveTest {
  /** The entries a and b call the static helper, and b has inlined once, which has inlined tiny. */
  private static final CallGraph GRAPH =
      new CallGraph(
          new Measurement(
              0,
              0,
              0,
              0,
              Set.of(),
              Map.of(
                  "a",
                  function("a", ENTRY),
                  "b",
                  function("b", ENTRY),
                  "helper",
                  function("helper", 0)),
              List.of(
                  new CallSite("once", "tiny", 1, 2, true, new float[0]),
                  new CallSite("once", "helper", 1, 10, false, new float[0]),
                  new CallSite("a", "helper", 1, 10, false, new float[0]),
                  new CallSite("b", "once", 1, 30, true, new float[0]))));

  @Test
  void movesReverseSingleCallsAndWholeCalleesButKeepTinyOnesInlined() {
    assertEquals(
        Set.of("helper", "helper once 1", "helper a 1", "once"),
        InliningMove.of(GRAPH).stream().map(InliningMove::key).collect(Collectors.toSet()));
  }

  @Test
  void aChangeReachesEveryFunctionThatHoldsACopy() {
    assertEquals(Set.of("tiny", "once", "b"), GRAPH.withInliners(List.of("tiny")));
    assertEquals(Set.of("helper"), GRAPH.withInliners(List.of("helper")));
  }

  @Test
  void aMoveOnEveryCallReplacesTheDecisionsOnSingleOnes() {
    Map<String, Recipe> recipes = new HashMap<>();
    recipes.put("a", Recipe.parse("no-lsr no-inline@helper#1 inline@other#1"));
    new InliningMove("helper", List.of("a", "once"), 0, true, 0).addTo(recipes);
    assertEquals(
        Map.of(
            "a", Recipe.parse("no-lsr inline@other#1 inline@helper"),
            "once", Recipe.parse("inline@helper")),
        recipes);
  }

  private static FunctionMeasurement function(String name, int flags) {
    return new FunctionMeasurement(name, flags, 40, 0, 0, 8, 10, 1, List.of(), List.of());
  }
}
