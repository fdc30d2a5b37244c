package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.counts.EnergyModel;
import dev.milestone.lab.counts.EnergyModel.Term;
import dev.milestone.lab.counts.Work;
import dev.milestone.lab.counts.WorkCounts;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Counting a run's work, and the energy that the model makes of it. */
class EnergyModelTest extends ActionWorkbench {
  private static final int TAG = 3;
  private static final long FLOATS = 4096;
  private static final long STEPS = 1 << 20;

  private void buildCounting(String flags) throws IOException {
    Plan plan = new Plan(Recipe.parse(CountingActions.countWork(TAG)), Map.of());
    try (Compilation clang = stopped(PROGRAMS.resolve("counts/work.c"), flags)) {
      build(clang, plan, "trial.o");
      clang.finish(plan);
    }
    assertSameBytes("trial.o", "planned.o");
    sh("clang-19 -fuse-ld=gold planned.o");
  }

  private WorkCounts work(String loop) throws IOException {
    sh("rm -rf counts; mkdir counts; MILESTONE_COUNTS=counts ./a.out " + loop);
    return WorkCounts.read(folder.resolve("counts"));
  }

  private static Map<Work, Long> of(WorkCounts counts, String function) {
    return counts.modules().get(TAG).get(function);
  }

  @Test
  void aKnownLoopIsCountedExactlyAndVectorsTakeFewerInstructions() throws Exception {
    buildCounting("-O2 -fno-vectorize -fno-unroll-loops");
    WorkCounts scalar = work("scale");
    assertEquals(FLOATS, of(scalar, "scale").get(Work.LOAD));
    assertEquals(FLOATS, of(scalar, "scale").get(Work.STORE));
    assertEquals(FLOATS, of(scalar, "scale").get(Work.FLOAT_MULTIPLY));
    assertEquals(FLOATS + 1, of(scalar, "scale").get(Work.BRANCH));

    // Sixteen lanes in the IR are four instructions of SSE.
    buildCounting("-O2 -mllvm -force-vector-width=16");
    WorkCounts vector = work("scale");
    assertEquals(FLOATS / 4, of(vector, "scale").get(Work.FLOAT_MULTIPLY));
    assertEquals(FLOATS / 4 * 3, of(vector, "scale").get(Work.FLOAT_MULTIPLY_LANE));
    assertEquals(FLOATS / 4, of(vector, "scale").get(Work.STORE));
    assertTrue(3 * vector.instructions() < scalar.instructions());
    assertTrue(EnergyModel.joules(vector, 1e-6) < EnergyModel.joules(scalar, 1e-6));
  }

  @Test
  void theSameInstructionsAndTimeCostMoreWithMoreTraffic() throws Exception {
    buildCounting("-O2");
    WorkCounts near = work("near");
    WorkCounts middle = work("middle");
    WorkCounts far = work("far");
    assertEquals(of(near, "walk").get(Work.LOAD), of(far, "walk").get(Work.LOAD));
    assertEquals(4096 / 64, of(near, "walk").get(Work.FIRST_LEVEL_MISS));
    assertEquals(STEPS, of(middle, "walk").get(Work.FIRST_LEVEL_MISS));
    assertEquals((256 << 10) / 64, of(middle, "walk").get(Work.SECOND_LEVEL_MISS));
    assertEquals(STEPS, of(far, "walk").get(Work.LAST_LEVEL_MISS));
    assertEquals(of(middle, "walk"), of(work("middle"), "walk"), "wherever the pages lie");

    double seconds = 0.001;
    assertTrue(EnergyModel.joules(middle, seconds) > 1.3 * EnergyModel.joules(near, seconds));
    assertTrue(EnergyModel.joules(far, seconds) > 5 * EnergyModel.joules(near, seconds));
    Map<Term, Double> terms = EnergyModel.byTerm(far, seconds);
    assertEquals(STEPS * 8 * 1300e-12, terms.get(Term.MEMORY), 1e-5);
    assertEquals(
        EnergyModel.joules(far, seconds) - terms.get(Term.STATIC),
        EnergyModel.byFunction(far, TAG).get("walk"),
        1e-5);

    Map<Work, Long> copy = of(work(""), "copy");
    assertEquals(2 << 20, copy.get(Work.BLOCK_BYTE));
    assertEquals((2 << 20) / 64, copy.get(Work.LAST_LEVEL_MISS));
  }
}
