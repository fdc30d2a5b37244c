package dev.milestone.lab.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.ObjectSize;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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
    return new Build.Measured(project, row, objects, linked, false);
  }

  private static Pairing pairing(String project, double[] values, double[] stock) {
    return new Pairing(project, Arrays.stream(values).mapToObj(v -> "u").toList(), values, stock);
  }

  @Test
  void projectsCountEquallyAndEmptyObjectsNotAtAll() {
    RowSummary row =
        RowSummary.of(
            List.of(build("a", Row.OS, SECOND, 400, 900, 0), build("b", Row.OS, SECOND, 500)),
            List.of(build("a", Row.OZ, SECOND, 100, 900, 0), build("b", Row.OZ, SECOND, 1000)),
            null);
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
            List.of(build("a", Row.DEFAULT, new Cost(5, 1.5, 300), 1, 1)),
            List.of(build("a", Row.OZ, SECOND, 1, 1)),
            new StartUp(new Cost(2, 2, 50), SECOND, 1));
    assertEquals(5, row.cost().cpu().mean(), EXACT);
    assertEquals(3, row.costWithoutStartUp().cpu().mean(), EXACT);
    assertEquals(1, row.costWithoutStartUp().wall().mean(), EXACT);
    assertEquals(2.5, row.costWithoutStartUp().memory().mean(), EXACT);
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
