package dev.milestone.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.bench.interfaces.CaseTable;
import dev.milestone.lab.bench.interfaces.InterfaceBenchmark;
import dev.milestone.lab.bench.interfaces.InterfaceReport;
import dev.milestone.lab.bench.interfaces.TimedCase;
import dev.milestone.lab.bench.interfaces.Timing;
import dev.milestone.lab.corpus.Cost;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class BenchInterfacesCommandTest {
  @TempDir Path folder;

  private static TimedCase row(String name, String command, @Nullable String yardstick) {
    return new TimedCase("All", name, command, yardstick, 3.0, 2);
  }

  private static InterfaceReport run(Map<String, String> inputs, String only, TimedCase... rows)
      throws IOException {
    CaseTable table = new CaseTable(inputs, List.of(rows));
    return new InterfaceBenchmark(table, Pattern.compile(only), null).run(line -> {});
  }

  private static void assertRows(CommandLine command, List<TimedCase> rows) {
    String name = command.getCommandSpec().qualifiedName();
    assertTrue(rows.stream().anyMatch(row -> (row.command() + " ").startsWith(name + " ")), name);
    command.getSubcommands().values().forEach(inner -> assertRows(inner, rows));
  }

  @Test
  void everySubcommandHasARow() throws IOException {
    assertRows(Main.commandLine(""), CaseTable.standard().cases());
  }

  @Test
  void everyRowHasItsOwnNameAndACommandLineThatIsUnderstood() throws IOException {
    List<TimedCase> rows = CaseTable.standard().cases();
    assertEquals(rows.size(), rows.stream().map(TimedCase::name).distinct().count());
    for (TimedCase row : rows) {
      assertFalse((row.name() + row.command() + row.yardstick()).contains("{"), row.toString());
      List<String> words = TimedCase.words(row.command());
      if (words.get(0).equals("milestone") && !words.get(1).matches("cc|c\\+\\+")) {
        Main.commandLine(words.get(1))
            .parseArgs(words.subList(1, words.size()).toArray(String[]::new));
      }
    }
  }

  @Test
  void aRowTakesTurnsWithItsYardstickInEmptyFoldersOnInputsMadeOnce() throws IOException {
    String log = " >>" + folder.resolve("log");
    InterfaceReport report =
        run(
            Map.of("a.c", "cp ../usual-10.c ../a.c; echo input" + log),
            "^timed",
            row("first", "sh -c 'cp ../a.c .; echo first" + log + "'", null),
            row(
                "timed",
                "WORD=ours sh -ec 'mkdir new; test -s ../first/a.c; echo $WORD" + log + "'",
                "sh -ec 'mkdir new; echo stock$WORD" + log + "'"));
    assertEquals(List.of(), report.failures());
    assertEquals(1, report.timings().size());
    assertEquals(
        List.of("input", "first", "ours", "stock", "ours", "stock"),
        Files.readAllLines(folder.resolve("log")));
  }

  @Test
  void aRowThatFailsOrNamesAProjectOfAnotherSplitHasNoFigures() throws IOException {
    InterfaceReport report =
        run(
            Map.of(),
            "",
            row("fails", "false", null),
            row("trained", "ls ../lz4", null),
            row("works", "true", null));
    assertEquals(List.of("works"), report.timings().stream().map(t -> t.row().name()).toList());
    assertTrue(report.toMarkdown().contains("- fails: `false` failed"), report.toMarkdown());
    assertTrue(report.toMarkdown().contains("lz4 is not a validation project"));
    assertThrows(MilestoneException.class, () -> run(Map.of(), "none", row("a", "true", null)));
  }

  @Test
  void aTargetIsJudgedByWallTime() {
    Cost stock = new Cost(0.1, 0.1, 1000);
    String page =
        new InterfaceReport(
                List.of(
                    Timing.of(row("busy", "a", "b"), 1, new Cost(0.9, 0.29, 1000), stock),
                    Timing.of(row("idle", "a", "b"), 1, new Cost(0.1, 0.31, 1000), stock)),
                List.of())
            .toMarkdown();
    assertTrue(page.matches("(?s).*1 of 2 targets.*busy[^\n]*: met.*idle[^\n]*: missed.*"), page);
  }

  @Test
  void thePluginIsMeasuredBesideStock() throws IOException {
    String milestone = Installation.current().home().resolve("bin/milestone").toString();
    String output =
        Subprocess.in(folder)
            .output(
                List.of(
                    milestone,
                    "bench",
                    "interfaces",
                    "--only=empty-Oz-fast",
                    "--runs=1",
                    "--json"));
    JsonObject timing =
        JsonParser.parseString(output)
            .getAsJsonObject()
            .getAsJsonArray("timings")
            .get(0)
            .getAsJsonObject();
    assertEquals(1, timing.get("runs").getAsInt());
    assertTrue(timing.get("met").getAsJsonPrimitive().isBoolean(), output);
    for (String side : List.of("cost", "yardstick")) {
      assertTrue(timing.getAsJsonObject(side).get("peakKilobytes").getAsLong() > 10_000, output);
    }
  }
}
