package dev.milestone.lab.speed;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.speed.SpeedReport.Summary;
import dev.milestone.lab.speed.WorkloadResult.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpeedReportTest {
  private static Entry timed(SpeedRow row, Long... nanos) {
    return Entry.built(row, 100, 1, List.of(), null).timed(List.of(List.of(nanos)), null);
  }

  private static Entry search(SpeedRow row, Double... course) {
    return Entry.built(row, 100, 1, List.of(course), null)
        .timed(List.of(List.of(800L, 800L, 800L)), null);
  }

  private static WorkloadResult kernel(String name, Split split, Entry... rows) {
    List<Entry> all = new ArrayList<>(Arrays.asList(rows));
    all.add(timed(SpeedRow.O3, 800L, 800L, 800L));
    return new WorkloadResult(name, Group.KERNELS, split, 3, 1, all);
  }

  @Test
  void aGroupIsSummarisedAsAWholeAndForItsTestSplit() {
    List<Summary> summaries =
        SpeedReport.of(
                List.of(
                    kernel("fast", Split.TEST, timed(SpeedRow.TUNED, 50L, 50L, 50L)),
                    kernel("slow", Split.TRAIN, timed(SpeedRow.TUNED, 1600L, 1600L, 1600L)),
                    kernel("noisy", Split.TRAIN, timed(SpeedRow.TUNED, 400L, 800L, 1600L))))
            .summaries();
    RowFigures all = summaries.get(0).rows().get(0);
    assertEquals(2, all.speedUp().mean(), 1e-9);
    assertTrue(all.speedUp().low() < 2 && all.speedUp().high() > 2);
    assertEquals(1, all.median(), 1e-9);
    assertEquals(0.5, all.worst(), 1e-9);
    assertEquals(List.of("slow"), all.slower());
    assertEquals(16, summaries.get(1).rows().get(0).speedUp().mean(), 1e-9);
  }

  @Test
  void aFailedRowIsCountedOutAndListed() {
    SpeedReport report =
        SpeedReport.of(
            List.of(
                kernel("good", Split.TEST, timed(SpeedRow.POLLY, 400L, 400L, 400L)),
                kernel("bad", Split.TEST, Entry.failed(SpeedRow.POLLY, "it crashed"))));
    assertEquals(2, report.summaries().get(0).rows().get(0).speedUp().mean(), 1e-9);
    assertEquals(List.of("bad, Polly: it crashed"), report.failures());
    assertTrue(report.toMarkdown().contains("1 of 2"));
  }

  @Test
  void guidedSearchCatchesUpAtTheFirstTrialThatIsAsGood() {
    List<CatchUp> catchUps =
        SpeedReport.of(
                List.of(
                    kernel(
                        "one",
                        Split.TEST,
                        search(SpeedRow.TUNED, 0.9, 0.5, 0.4),
                        search(SpeedRow.RANDOM, 1.0, 1.0, 0.5),
                        search(SpeedRow.RANDOM_TWICE, 1.0, 1.0, 0.5, 0.5, 0.25))))
            .summaries()
            .get(0)
            .catchUps();
    assertEquals(2, catchUps.get(0).guidedTrials());
    assertEquals(6, catchUps.get(1).randomTrials());
    assertEquals(4, catchUps.get(1).speedUp(), 1e-9);
    assertNull(catchUps.get(1).guidedTrials());
  }
}
