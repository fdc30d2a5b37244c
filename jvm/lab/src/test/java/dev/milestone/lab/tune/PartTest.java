package dev.milestone.lab.tune;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.trials.ProgramPlan;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class PartTest {
  private static final Map<String, Map<String, Double>> HEAT =
      Map.of(
          "hot.c", Map.of("inner", 0.6, "left", 0.025, "right", 0.02, "rare", 0.001),
          "warm.c", Map.of("parse", 0.02),
          "mild.c", Map.of("print", 0.01));

  @Test
  void functionsTooSmallToBeTimedAloneShareAPart() {
    assertEquals(
        List.of(Map.of("hot.c", List.of("inner")), Map.of("hot.c", List.of("left", "right"))),
        Part.ofFunctions(HEAT).stream().map(Part::functions).toList());
  }

  @Test
  void lesserJobsShareAPart() {
    assertEquals(
        List.of("hot.c", "2 files"), Part.ofJobs(HEAT).stream().map(Part::toString).toList());
  }

  @Test
  void whatWasInlinedSharesTheActionsOnItsIrButNotThoseOnASite() {
    Part part = Part.ofFunctions(HEAT).get(0);
    Recipe recipe = Recipe.parse("use-profile no-gvn keep-cmov no-lsr@loop#2");
    Plan plan =
        part.apply(ProgramPlan.STOCK, recipe, job -> Map.of("inner", List.of("step"))).of("hot.c");
    assertEquals(
        new Plan(
            Recipe.parse("use-profile"),
            Map.of(
                "inner",
                Recipe.parse("no-gvn keep-cmov no-lsr@loop#2"),
                "step",
                Recipe.parse("no-gvn"))),
        plan);
  }
}
