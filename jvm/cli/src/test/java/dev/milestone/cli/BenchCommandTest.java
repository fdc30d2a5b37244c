package dev.milestone.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.Models;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writeCorpus() throws IOException {
    String body = "(int *p) { int s = 0; while (*p) s = s * 31 + *p++ / 7; return s; }\n";
    String caller =
        "static int %1$s_twin%2$s int %1$s(int *p) { return %1$s_twin(p) + %1$s_twin(p + 1); }";
    Files.writeString(
        folder.resolve("a.c"), caller.formatted("one", body) + caller.formatted("two", body));
    Files.writeString(folder.resolve("b.c"), "int numbers[] = {70, 14, 0};");
    Files.writeString(
        folder.resolve("main.c"),
        """
        #include <stdio.h>
        extern int numbers[], one(int *), two(int *);
        int main(void) { printf("%d %d", one(numbers), two(numbers + 1)); }
        """);
    Files.writeString(
        folder.resolve("manifest.json"),
        """
        {"version": 1, "projects": [
          {"name": "own", "split": "test", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["?.c"], "program": {"driver": ["main.c"]}}]}
        """);
  }

  private Subprocess.Result bench(String arguments) throws IOException {
    return milestone("bench size --manifest manifest.json --timing 0 " + arguments);
  }

  private Subprocess.Result milestone(String arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Installation.current().home().resolve("bin/milestone").toString());
    command.addAll(List.of(arguments.split(" ", -1)));
    return Subprocess.in(folder).run(command);
  }

  /** The shipped networks, over a book that leaves them nothing to choose. */
  private void writeModelsWithoutChoice() throws IOException {
    Models shipped = Models.read(Installation.current().models());
    RecipeBook book =
        new RecipeBook(
            Collections.nCopies(shipped.book().functionRecipes().size(), Recipe.parse("no-inline")),
            Collections.nCopies(
                shipped.book().moduleRecipes().size(), Recipe.parse("merge-functions")));
    new Models(book, shipped.facts(), shipped.embedding(), shipped.policy())
        .write(folder.resolve("models"));
  }

  private void addFlags(String flags) throws IOException {
    Path manifest = folder.resolve("manifest.json");
    String sources = "\"sources\"";
    Files.writeString(
        manifest,
        Files.readString(manifest).replace(sources, "\"flags\": [" + flags + "], " + sources));
  }

  private JsonObject report() throws IOException {
    return JsonParser.parseString(Files.readString(folder.resolve("size.json"))).getAsJsonObject();
  }

  /** Each row's summed bytes, as a ratio to its stock. */
  private static Map<String, Double> ratios(JsonObject report) {
    Map<String, Double> ratios = new HashMap<>();
    for (JsonElement element : report.getAsJsonArray("rows")) {
      JsonObject row = element.getAsJsonObject();
      ratios.put(
          row.get("row").getAsString(), row.getAsJsonObject("summed").get("mean").getAsDouble());
    }
    return ratios;
  }

  @Test
  void theLongSearchIsReplayedAndTheLinkerLoadsThePlugin() throws IOException {
    addFlags("\"-g\"");
    Subprocess.Result run =
        bench(
            "--rows max,replay,scope-module,lto-milestone --options iterations=6 --out size.json");
    assertEquals(0, run.status(), run.errors() + run.output());
    Map<String, Double> ratios = ratios(report());
    assertEquals(
        Set.of("oz", "max", "replay", "scope-module", "lto", "lto-milestone"), ratios.keySet());
    assertTrue(ratios.get("max") < 1 && ratios.get("lto-milestone") < 1, ratios.toString());
    assertEquals(ratios.get("max"), ratios.get("replay"));
    for (String text : List.of("replayed plan, less start-up", "each scope", "`iterations=6`")) {
      assertTrue(run.output().contains(text), run.output());
    }
  }

  @Test
  void aReplayOfOtherCodeThanWasRecordedFails() throws IOException {
    // The first compile of a.c leaves a file that changes what the later ones see.
    addFlags("\"-MD\", \"-MF${root}/seen.d\"");
    Files.writeString(
        folder.resolve("a.c"),
        "\n#if __has_include(\"seen.d\")\nint three(void) { return 3; }\n#endif\n",
        StandardOpenOption.APPEND);
    Subprocess.Result run = bench("--rows replay");
    assertEquals(1, run.status());
    assertTrue(run.output().contains("replayed plan, own: own/a.c@x86_64 was not"), run.output());
  }

  @Test
  void theSearchBenchmarkCountsWhatThePluginReports() throws IOException {
    Subprocess.Result run = milestone("bench search --manifest manifest.json --rows fast,default");
    assertEquals(0, run.status(), run.errors());
    List<List<String>> lines =
        run.output()
            .lines()
            .filter(line -> line.contains("| own "))
            .map(line -> List.of(line.split(" *\\| *", -1)))
            .toList();
    int evaluations = 4;
    int decisions = 5;
    for (int column : List.of(evaluations, decisions)) {
      long fast = Long.parseLong(lines.get(0).get(column));
      assertTrue(0 < fast && fast < Long.parseLong(lines.get(1).get(column)), run.output());
    }
    assertTrue(milestone("bench search --rows os").errors().contains("is not a search"));
  }

  @Test
  void givenNoChoiceTheTwinsEmitWhatThePluginDoes() throws IOException {
    writeModelsWithoutChoice();
    Subprocess.Result run =
        bench("--rows default,random,fixed,shuffled --models models --out size.json");
    assertEquals(0, run.status(), run.errors() + run.output());

    JsonObject report = report();
    Map<String, Double> ratios = ratios(report);
    assertTrue(ratios.get("default") < 1, ratios.toString());
    for (String twin : List.of("random", "fixed", "shuffled")) {
      assertEquals(ratios.get("default"), ratios.get(twin), twin);
    }
    assertEquals(3, report.getAsJsonArray("leads").size());
    assertEquals("[]", report.get("warnings").toString());
    JsonObject startUp = report.getAsJsonObject("startUp").getAsJsonObject("fixed");
    assertTrue(startUp.get("peakKilobytes").getAsLong() > 10_000, "a JVM was started");
    assertTrue(run.output().contains("Milestone, less start-up"), run.output());
  }

  @Test
  void storedRunsGiveTheirTablesAgainAloneOrTogether() throws IOException {
    Subprocess.Result first = bench("--rows os --out first.json");
    assertEquals(first.output(), milestone("bench report first.json").output());

    assertEquals(0, bench("--rows o2 --out second.json").status());
    Subprocess.Result both = milestone("bench report first.json second.json --plot gain.svg");
    assertEquals(0, both.status(), both.errors());
    for (String text : List.of(both.output(), Files.readString(folder.resolve("gain.svg")))) {
      assertTrue(text.contains("clang -Os") && text.contains("clang -O2"), text);
    }
    assertTrue(
        milestone("bench report first.json --plot ./first.json")
            .errors()
            .contains("is the report"));
  }

  @ParameterizedTest
  @CsvSource({
    "--rows fixed --models nowhere, nowhere/book.json is missing",
    "--rows fast --models nowhere, nowhere/book.json is missing",
    "--rows os --out nowhere/size.json, cannot write nowhere/size.json",
    "--rows os --threads 0, must be 1 or more",
    "--rows os --plot nowhere/gain.svg, give --plot a file",
    "--rows max --options iterations=many, bad value 'many'",
    "--rows max --options record=plans, cannot hold models",
    "--split train, no project is selected",
    "--projects other, no project named other",
    "--projects own --target riscv64 --rows gcc-os, gcc-os cannot compile for riscv64"
  })
  void aBadRequestIsRefusedBeforeAnyProjectIsCompiled(String arguments, String expected)
      throws IOException {
    Subprocess.Result run = bench(arguments);
    assertEquals(1, run.status());
    assertTrue(run.errors().startsWith("milestone: error: "), run.errors());
    assertTrue(run.errors().contains(expected), run.errors());
  }
}
