package dev.milestone.lab.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import dev.milestone.lab.trials.PlanJson;
import dev.milestone.lab.trials.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportJsonTest {
  private static JsonObject parsed(Run run) {
    return new GsonBuilder()
        .setStrictness(Strictness.STRICT)
        .create()
        .fromJson(ReportJson.of(run), JsonObject.class);
  }

  @Test
  void everyEndingGivesStrictJsonWithItsStatus() {
    assertEquals(
        List.of(
            "tuned", "stock", "over-budget", "tuned", "unfinished", "unfinished", "tuned", "tuned"),
        Runs.all().stream().map(run -> parsed(run).get("status").getAsString()).toList());
    JsonObject budget =
        parsed(Runs.overBudget()).getAsJsonArray("budgets").get(0).getAsJsonObject();
    assertFalse(budget.get("met").getAsBoolean());
    assertEquals(11_000, budget.get("limit").getAsDouble(), 1e-6);
  }

  @Test
  void aFigureThatWasNotTakenIsNull() {
    JsonObject json = parsed(Runs.sizeOnly());
    assertEquals("{\"seconds\":null,\"bytes\":1000,\"joules\":null}", json.get("stock").toString());
    assertTrue(json.getAsJsonObject("basis").get("energySource").isJsonNull());
    assertEquals(0.958, json.getAsJsonObject("result").get("sizeRatio").getAsDouble());
  }

  @Test
  void theCourseGivesEachPlanAndTheBestTimeSoFar() {
    Run run = Runs.tuned(40);
    JsonArray course = parsed(run).getAsJsonArray("course");
    assertEquals(40, course.size());
    double best = 1;
    for (int index = 0; index < 40; index++) {
      JsonObject step = course.get(index).getAsJsonObject();
      if (step.get("rejection").isJsonNull()) {
        best = Math.min(best, step.getAsJsonObject("time").get("ratio").getAsDouble());
      }
      assertEquals(best, step.get("bestTimeRatio").getAsDouble());
      assertEquals(run.steps().get(index).trial().plan(), PlanJson.read(step.get("plan")));
    }
    assertTrue(best < 0.7);
  }
}
