package dev.milestone.lab.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.ObjectSize;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arithmetic, on figures small enough to check by hand. */
class SizeReportTest {
  private static final double EXACT = 1e-9;
  private static final Cost SECOND = new Cost(1, 1, 100);

  private static Build.Measured build(String project, Row row, Cost cost, long... bytes) {
    List<Build.Compiled> objects =
        IntStream.range(0, bytes.length)
            .mapToObj(i -> new Build.Compiled(i + ".c", new ObjectSize(bytes[i], 0), cost))
            .toList();
    ObjectSize linked = new ObjectSize(LongStream.of(bytes).sum() + 1000, 0);
    return new Build.Measured(project, row, objects, linked, false, null);
  }

  private static Pairing pairing(String project, double[] values, double[] stock) {
    return new Pairing(project, Arrays.stream(values).mapToObj(v -> "u").toList(), values, stock);
  }

  @Test
  void projectsCountEquallyAndEmptyObjectsNotAtAll() {
    RowSummary row =
        RowSummary.of(
            List.of(
                new Comparison(
                    build("a", Row.OS, SECOND, 400, 900, 0),
                    build("a", Row.OZ, SECOND, 100, 900, 0),
                    null),
                new Comparison(
                    build("b", Row.OS, SECOND, 500), build("b", Row.OZ, SECOND, 1000), null)));
    assertEquals(Math.sqrt(2 * 0.5), row.perObject().mean(), EXACT);
    assertEquals(Math.sqrt(1.3 * 0.5), row.summed().mean(), EXACT);
    assertEquals(Math.sqrt(1.15 * 0.75), row.linked().mean(), EXACT);
    assertEquals(4, row.perObject().worst(), EXACT);
    assertEquals("a/0.c", row.perObject().worstCase());
    assertEquals(1, row.larger());
  }

  @Test
  void startUpComesOffEachFileButNeverToBelowStock() {
    RowSummary row =
        RowSummary.of(
            List.of(
                new Comparison(
                    build("a", Row.DEFAULT, new Cost(5, 1.5, 300), 1, 1),
                    build("a", Row.OZ, SECOND, 1, 1),
                    new Cost(2, 2, 50))));
    assertEquals(5, row.cost().cpu().mean(), EXACT);
    assertEquals(3, row.costWithoutStartUp().cpu().mean(), EXACT);
    assertEquals(1, row.costWithoutStartUp().wall().mean(), EXACT);
    assertEquals(2.5, row.costWithoutStartUp().memory().mean(), EXACT);
  }

  @Test
  void aDriftThatMeetsBothSidesOfARoundLeavesNoWidth() {
    TimeRatio time =
        TimeRatio.of(
            List.of(
                new TimeRatio.Rounds("a", List.of(110L, 220L, 550L), List.of(100L, 200L, 500L))));
    assertEquals(1.1, time.low(), EXACT);
    assertEquals(1.1, time.high(), EXACT);
  }

  @Test
  void theIntervalOfARunTimeHoldsTheTruthNineteenTimesInTwenty() {
    Random random = new Random(1);
    Supplier<List<Long>> noisy =
        () ->
            Stream.generate(() -> Math.round(1e6 * Math.exp(random.nextGaussian() / 10)))
                .limit(30)
                .toList();
    Supplier<TimeRatio.Rounds> rounds =
        () -> new TimeRatio.Rounds(String.valueOf(random.nextLong()), noisy.get(), noisy.get());
    long held =
        Stream.generate(() -> TimeRatio.of(Stream.generate(rounds).limit(3).toList()))
            .limit(1000)
            .filter(time -> time.low() < 1 && 1 < time.high())
            .count();
    assertEquals(950, (double) held, 25);
  }

  @Test
  void pairingFindsASmallSteadyLeadAmongObjectsThatDifferWidely() {
    double[] stock = new Random(1).doubles(30, 1000, 2000).toArray();
    double[] twin = new Random(2).doubles(30, 500, 1000).toArray();
    double[] policy = Arrays.stream(twin).map(bytes -> bytes * 0.999).toArray();
    Lead lead =
        Lead.of(
            Row.RANDOM,
            List.of(pairing("a", policy, stock)),
            List.of(pairing("a", twin, stock)),
            1);
    assertTrue(lead.summed().low() < lead.summed().difference(), lead.toString());
    assertTrue(lead.summed().high() < 0 && lead.perObject().high() < 0, lead.toString());
  }

  @Test
  void aLeadInOneProjectOfThreeProvesNothingHoweverManyItsObjects() {
    double[] stock = new Random(1).doubles(50, 1000, 2000).toArray();
    Pairing better =
        pairing("a", Arrays.stream(stock).map(bytes -> bytes * 0.729).toArray(), stock);
    List<Pairing> policy = List.of(better, pairing("b", stock, stock), pairing("c", stock, stock));
    List<Pairing> twin = List.of(pairing("a", stock, stock), policy.get(1), policy.get(2));
    Lead lead = Lead.of(Row.FIXED, policy, twin, 1);
    assertEquals(-0.1, lead.summed().difference(), EXACT);
    assertEquals(0, lead.summed().high(), EXACT);
    assertEquals(1, lead.projectsWon());
    assertEquals(lead, Lead.of(Row.FIXED, policy, twin, 1));
  }
}
