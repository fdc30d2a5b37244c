package dev.milestone.lab.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Storing runs, combining them and plotting them. */
class SizeResultsTest {
  private static final double EXACT = 1e-9;

  @TempDir Path folder;

  private static Build.Measured build(String project, Row row, long bytes, double seconds) {
    ObjectSize size = new ObjectSize(bytes, bytes);
    Build.Compiled object = new Build.Compiled("a.c", size, new Cost(seconds, seconds, 100));
    Footprint footprint = new Footprint(10, 20, List.of(bytes, 1000L), List.of());
    return new Build.Measured(project, row, List.of(object), size, true, footprint);
  }

  private static SizeReport run(Target target, String options, Build.Measured... builds) {
    return new SizeReport(
            1,
            target,
            1,
            1,
            1,
            options,
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of(),
            List.of(builds))
        .summarised();
  }

  /** One row on one project, whose stock has 1,000 bytes and takes a second. */
  private static SizeReport run(String project, Row row, long bytes, String options) {
    return run(
        Target.X86_64, options, build(project, Row.OZ, 1000, 1), build(project, row, bytes, 50));
  }

  private static SizeResults combine(SizeReport... runs) {
    return SizeResults.combine(List.of(runs)).get(0);
  }

  @Test
  void aRowIsComparedWithTheStockOfItsOwnRun() {
    SizeReport slowMachine =
        run(Target.X86_64, "", build("a", Row.OZ, 1000, 10), build("a", Row.OS, 1100, 20));
    SizeResults results = combine(run("a", Row.MAX, 900, ""), slowMachine);
    assertEquals(50, results.row(Row.MAX).orElseThrow().cost().cpu().mean(), EXACT);
    assertEquals(2, results.row(Row.OS).orElseThrow().cost().cpu().mean(), EXACT);
  }

  @Test
  void projectsAddUpAndALaterRunReplacesAnEarlier() {
    SizeResults results =
        combine(run("a", Row.MAX, 1, ""), run("b", Row.MAX, 400, ""), run("a", Row.MAX, 900, ""));
    assertEquals(0.6, results.row(Row.MAX).orElseThrow().summed().mean(), EXACT);
  }

  @Test
  void aRowThatLacksAProjectGetsNoMean() {
    SizeResults results = combine(run("a", Row.MAX, 900, ""), run("b", Row.OS, 900, ""));
    assertEquals(List.of(Row.OZ), results.rows().stream().map(RowSummary::row).toList());
    assertTrue(results.toMarkdown().contains("effort=max, b: no run measured it"));
  }

  @Test
  void runsThatMeasuredDifferentThingsAreNotMixed() {
    SizeReport max = run("a", Row.MAX, 900, "");
    SizeReport otherStock = run(Target.X86_64, "", build("a", Row.OZ, 999, 1));
    assertThrows(MilestoneException.class, () -> combine(max, otherStock));
    assertThrows(MilestoneException.class, () -> combine(max, run("b", Row.MAX, 900, "seed=2")));
  }

  @Test
  void eachScopeIsCreditedWithItsStepFromTheLineAbove() {
    String tables =
        combine(run("a", Row.MAX, 900, "seed=2"), run("a", Row.SCOPE_MODULE, 970, "")).toMarkdown();
    assertTrue(
        tables.matches("(?s).*module +\\| 3.00 \\(\\+3.00\\).*loop +\\| 10.00 \\(\\+7.00\\).*"),
        tables);
    assertTrue(tables.contains("- Milestone, effort=max: `seed=2`"), tables);
  }

  @Test
  void aStoredRunReadsBackAsItWas() throws IOException {
    SizeReport report = run("a", Row.SCOPE_MODULE, 900, "seed=2");
    String saved = "\uFEFF" + ReportFile.toJson(report).replace("\n", "\r\n");
    assertEquals(report, ReportFile.read(Files.writeString(folder.resolve("a.json"), saved)));
  }

  @ParameterizedTest
  @CsvSource({
    "'\"version\": 1', '\"version\": 2', reads version 1",
    "']\n}', '', truncated",
    "'\"builds\"', '\"other\"', lacks parts",
    "'\"cost\"', '\"other\"', lacks parts",
    "'\"max\"', '\"utmost\"', does not know"
  })
  void aDamagedReportIsRefusedByName(String good, String bad, String expected) throws IOException {
    String json = ReportFile.toJson(run("a", Row.MAX, 900, "")).replace(good, bad);
    Path file = Files.writeString(folder.resolve("a.json"), json);
    String message =
        assertThrows(MilestoneException.class, () -> ReportFile.read(file)).getMessage();
    assertTrue(message.contains("a.json") && message.contains(expected), message);
  }

  @Test
  void thePlotHasAPanelForEachTargetAndALabelForEachRow() throws IOException {
    SizeReport firmware = run(Target.THUMBV7EM, "", build("a", Row.OZ, 500, 1));
    String svg = SizePlot.toSvg(SizeResults.combine(List.of(run("a", Row.MAX, 900, ""), firmware)));
    assertEquals(3, svg.split("clang -Oz \\(stock\\)", -1).length);
    assertEquals(2, svg.split("Milestone, effort=max", -1).length);
  }
}
