package dev.milestone.core.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanFileTest {
  private static final String TEXT =
      """
      {
        "version": 1,
        "modules": [
          {
            "source": "src/a.c",
            "target": "x86_64-pc-linux-gnu",
            "flags": "-Oz",
            "variant": "77",
            "objective": "size",
            "measured": {"bytes": 90, "stock_bytes": 100, "seal": "55"},
            "recipe": "merge-functions",
            "functions": {
              "größe": {"code": "01", "recipe": "stock"},
              "init.1": {"code": "02", "recipe": "no-gvn no-lsr"}
            }
          }
        ]
      }
      """;
  private static final Recipe RECIPE = Recipe.parse("no-gvn no-lsr");
  private static final RecordedModule ENTRY =
      RecordedModule.of(
          new Origin("src/a.c", "x86_64-pc-linux-gnu", "-Oz", "77"),
          Objective.SIZE,
          new RecordedModule.Measured(90, 100, "55"),
          new Plan(Recipe.parse("merge-functions"), Map.of("init.1", RECIPE)),
          Map.of("init.1", "02", "größe", "01"));

  @TempDir Path folder;

  @Test
  void versionOneIsWrittenAndReadAsItWasReleased() throws IOException {
    assertEquals(TEXT, PlanWriter.text(new PlanFile(List.of(ENTRY))));
    assertEquals(List.of(ENTRY), read(TEXT));
  }

  @Test
  void aTunedPlanIsVersionTwoAndKeepsItsCounts() throws IOException {
    Plan plan = ENTRY.plan().withCounts(Map.of("größe", "7 0 3"));
    RecordedModule entry =
        RecordedModule.of(
            ENTRY.origin(),
            Objective.parse("mu=0.25"),
            ENTRY.measured(),
            plan,
            Map.of("init.1", "02", "größe", "01"));
    PlanFile tuned = new PlanFile(List.of(entry), true, true);
    Path file = folder.resolve("plan.json");
    tuned.write(file.toFile());
    assertTrue(Files.readString(file).contains("\"version\": 2"));
    assertEquals(tuned, PlanReader.read(file.toFile(), null));
    assertEquals(plan, entry.plan());
    assertEquals(Map.of(), Match.of(entry, Map.of("init.1", "02", "größe", "09")).plan().counts());
  }

  @Test
  void layoutAndTheOrderOfKeysDoNotMatter() throws IOException {
    assertEquals(List.of(ENTRY), read("\uFEFF\n" + TEXT.replace("\n", " \r\n\r\n")));
    assertEquals(List.of(ENTRY), read(TEXT.replace("no-gvn no-lsr", " no-gvn  no-lsr ")));
    String last = TEXT.replace("\"version\": 1,", "").replace("]\n", "], \"version\": 1");
    assertEquals(List.of(ENTRY), read(last));
  }

  @Test
  void modulesAreWrittenInOrderAndOnlyTheWantedAreRead() throws IOException {
    RecordedModule other = ENTRY.withOrigin(new Origin("lib/aa.c", "wasm32", "", ""));
    Path file = folder.resolve("plan.json");
    new PlanFile(List.of(ENTRY, other)).write(file.toFile());
    assertEquals(List.of(other, ENTRY), PlanReader.read(file.toFile(), null).entries());
    assertEquals(List.of(ENTRY), PlanReader.read(file.toFile(), "a.c").entries());
  }

  @Test
  void aFileCutAnywhereIsRefused() {
    for (int length = 0; length < TEXT.length() - 1; length++) {
      String part = TEXT.substring(0, length);
      String message = assertThrows(MilestoneException.class, () -> read(part)).getMessage();
      assertTrue(message.contains("plan.json is truncated"), part + "\n" + message);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1,     | "novelty": 0, "version": 9, | has version 9
          "version": 1,     | ''                          | has no "version"
          "flags"           | "flag"                      | unknown key $.modules[0].flag
          "variant": "77",  | ''                          | has no "variant"
          "size"            | "haste"                     | objective 'haste'
          "version": 1,     | "version": 2, "lto": "thin", | than "full"
          "variant"         | "budgets": "max-time=x", "variant" | budgets 'max-time=x'
          no-gvn            | no-gnv                      | unknown action 'no-gnv'
          no-gvn            | merge-functions             | gives a function the action
          merge-functions   | no-gvn                      | gives a module the action
          größe             | init.1                      | 'init.1'' twice'
          90                | "many"                      | is malformed
          "-Oz",            | "-Oz"                       | line 8
          """)
  void aMistakeIsNamed(String right, String wrong, String cause) {
    String text = TEXT.replace(right, wrong);
    String message = assertThrows(MilestoneException.class, () -> read(text)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void aFunctionThatWasOnlyRenumberedKeepsItsRecipe() {
    Match match = Match.of(ENTRY, Map.of("init.1", "03", "init.2", "02", "größe", "01"));
    assertEquals(Map.of("init.2", RECIPE, "größe", Recipe.STOCK), match.kept());
    assertEquals(List.of("init.1"), match.changed());
  }

  private List<RecordedModule> read(String text) throws IOException {
    return PlanReader.read(Files.writeString(folder.resolve("plan.json"), text).toFile(), null)
        .entries();
  }
}
