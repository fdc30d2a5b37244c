package dev.milestone.lab.speed;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import dev.milestone.lab.speed.WorkloadResult.Making;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stock takes 1,000 ms and 1,000 bytes, and its work one joule. */
class GoalFiguresTest {
  private static Entry row(SpeedRow row, long millis, long bytes) {
    long nanos = millis * 1_000_000;
    return Entry.built(row, 5000, 1, List.of(), new Making(bytes, null, 0))
        .timed(List.of(List.of(nanos, nanos, nanos)), null);
  }

  private static Entry warned(Entry entry) {
    return entry.made(new Making(requireNonNull(entry.making()).objectBytes(), null, 1));
  }

  private static WorkloadResult kernel(Entry... rows) {
    List<Entry> all = new ArrayList<>(List.of(rows));
    all.add(row(SpeedRow.O3, 1000, 1000).made(new Making(1000, new Cost(2, 2, 100), 0)).counted(1));
    return new WorkloadResult("kernel", Group.KERNELS, Split.TRAIN, 3, 1, all);
  }

  @Test
  void aBudgetCountsOnlyIfAKnownPlanMeetsIt() {
    WorkloadResult kernel =
        kernel(
            row(SpeedRow.POLLY, 790, 1000),
            row(SpeedRow.GCC, 100, 1000),
            row(SpeedRow.TUNED, 500, 1000),
            warned(row(SpeedRow.MAX_TIME_0_95, 940, 1000)),
            row(SpeedRow.MAX_TIME_0_8, 810, 1000),
            warned(row(SpeedRow.MAX_TIME_0_6, 810, 1000)));
    List<BudgetCase> cases = BudgetCase.of(kernel);
    assertEquals(List.of(true, false, false), cases.stream().map(BudgetCase::met).toList());
    assertEquals(SpeedRow.POLLY, cases.get(1).witness());
    assertNull(cases.get(2).witness());
    assertEquals(SpeedRow.TUNED, cases.get(2).witnessWithRuns());
    String tables = SpeedReport.of(List.of(kernel)).toMarkdown().replaceAll(" +", " ");
    assertTrue(
        tables.contains("| time | 3 | 1 of 2 (50%) | 1 of 3 (33%) | 1 of 2 (50%) | 1 of 2 (50%) |"),
        tables);
  }

  @Test
  void aBudgetWhoseBuildFailedIsMissed() {
    BudgetCase only =
        BudgetCase.of(
                kernel(row(SpeedRow.OS, 1200, 700), Entry.failed(SpeedRow.MAX_SIZE_0_8, "crashed")))
            .get(0);
    assertFalse(only.met());
    assertEquals(SpeedRow.OS, only.witness());
  }

  @Test
  void modelledEnergyIsTheWorkPlusTheTime() {
    WorkloadResult kernel =
        kernel(
            row(SpeedRow.MAX_ENERGY_0_8, 700, 1000).counted(1),
            row(SpeedRow.ENERGY, 500, 1000).counted(0.5),
            row(SpeedRow.O1, 2000, 1000).counted(2));
    BudgetCase only = BudgetCase.of(kernel).get(0);
    assertEquals(0.85, requireNonNull(only.result()), 1e-9);
    assertFalse(only.met());
    EnergyFit fit = EnergyFit.of(List.of(kernel)).orElseThrow();
    assertEquals(3, fit.programs());
    assertEquals(0.85 / 0.7 - 1, fit.largestGap(), 1e-9);
    assertEquals(0.5, requireNonNull(fit.ofObjective()), 1e-9);
    assertFalse(fit.isMeasured());
  }

  @Test
  void theBlendsAreComparedWithStocksLevelsInOneBox() {
    Blends.Curve curve =
        Blends.of(
                List.of(
                    kernel(
                        row(SpeedRow.O1, 3000, 500),
                        row(SpeedRow.O2, 1000, 1000),
                        row(SpeedRow.OS, 1500, 500),
                        row(SpeedRow.OZ, 2500, 400),
                        row(SpeedRow.PREDICTED, 500, 1500),
                        row(SpeedRow.MU_0_1, 500, 1500),
                        row(SpeedRow.MU_0_5, 1000, 1000),
                        row(SpeedRow.MU_0_9, 1500, 500))))
            .orElseThrow()
            .mean();
    assertTrue(curve.isMonotone());
    assertEquals(1.25 / 4, requireNonNull(curve.ofLevels()), 1e-9);
    assertEquals(1.5 / 4, requireNonNull(curve.hypervolume()), 1e-9);
  }

  @Test
  void aBlendThatIsFasterAtAHigherMuIsNotMonotone() {
    Blends blends =
        Blends.of(
                List.of(
                    kernel(
                        row(SpeedRow.MU_0_1, 900, 1500),
                        row(SpeedRow.MU_0_5, 800, 1000),
                        row(SpeedRow.MU_0_9, 1500, 500))))
            .orElseThrow();
    assertFalse(blends.workloads().get(0).isMonotone());
    assertFalse(blends.mean().isMonotone());
    assertNull(blends.mean().hypervolume());
  }

  @Test
  void costsAndLossesAreRatiosToStock() {
    Entry plugin = row(SpeedRow.PREDICTED, 1031, 1000).made(new Making(1, new Cost(9, 1, 150), 0));
    RowFigures figures = RowFigures.of(SpeedRow.PREDICTED, List.of(kernel(plugin))).orElseThrow();
    assertEquals(List.of("kernel"), figures.muchSlower());
    assertEquals(4.5, requireNonNull(figures.cost()).cpu(), 1e-9);
    assertEquals(1.5, requireNonNull(figures.cost()).memory(), 1e-9);
  }

  @Test
  void theResultOfAnEarlierReleaseStillOpens(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("result.json"),
            """
            {"version": 1, "name": "old", "group": "kernels", "split": "train", "trials": 9, "seed": 1,
             "rows": [
               {"row": "o3", "bytes": 9, "seconds": 1.0, "course": [], "nanos": [[80, 80]]},
               {"row": "no-polly", "bytes": 9, "seconds": 1.0, "course": [], "nanos": [[40, 40]]}]}
            """);
    SpeedReport report = SpeedReport.of(List.of(VersionedJson.read(file, WorkloadResult.class)));
    assertEquals(2, report.summaries().get(0).rows().get(0).speedUp().mean(), 1e-9);
    assertFalse(report.toMarkdown().contains("compile cost"));
    assertTrue(report.toJson().contains("no-polly"));
  }
}
