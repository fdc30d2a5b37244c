package dev.milestone.lab.corpus;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  private static final String GOOD =
      """
      {"version": 1, "projects": [
        {"name": "one", "split": "train", "language": "c", "license": "MIT",
         "origin": {"npm": "lz4", "version": "0.6.5"}, "sources": ["*.c"], "every": 2}
      ]}
      """;

  @TempDir Path folder;

  private List<Project> read(String text) throws IOException {
    return Manifest.read(Files.writeString(folder.resolve("manifest.json"), text));
  }

  @Test
  void aByteOrderMarkAndWindowsLineEndsChangeNothing() throws IOException {
    assertEquals(read(GOOD), read("\uFEFF" + GOOD.replace("\n", "\r\n\r\n")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1 | "version": 2                    | reads version 1
          ]}           | ''                              | truncated
          "train"      | "training"                      | project one: "training" is not one of
          "sources"    | "source"                        | unknown key "source"
          "every": 2   | "every": 0                      | 1 or more
          "every": 2   | "every": 1.5                    | whole number
          "every": 2   | "every": 2, "program": {"driver": ["m.c"]} | does not link
          "every": 2   | "extra": {"wasm32": {}}         | extra: "wasm32" is not one of [x86_64]
          "lz4"        | "--force"                       | not a valid npm
          ["*.c"]      | "*.c"                           | must be a list
          *.c          | {a.c                            | malformed
          """)
  void aFaultIsNamedWithItsFile(String good, String bad, String expected) {
    String message =
        assertThrows(MilestoneException.class, () -> read(GOOD.replace(good, bad))).getMessage();
    assertTrue(message.contains("manifest.json") && message.contains(expected), message);
    assertFalse(message.contains("Exception"), message);
  }

  @Test
  void aMissingManifestIsReportedInPlainWords() {
    String message =
        assertThrows(MilestoneException.class, () -> Manifest.read(folder.resolve("none")))
            .getMessage();
    assertTrue(message.contains("none cannot be read (no such file or folder)"), message);
  }

  @Test
  void everySplitOfTheShippedCorpusHasBothLanguagesAndEveryTarget() {
    Corpus corpus =
        Corpus.open(
            Path.of(System.getProperty("milestone.root"), "test-programs/corpus/manifest.json"));
    for (Split split : Split.values()) {
      assertEquals(
          Language.values().length,
          corpus.projects(split, Target.X86_64).stream().map(Project::language).distinct().count());
      for (Target target : Target.values()) {
        int least = split == Split.VALIDATION ? 1 : 3;
        assertTrue(corpus.projects(split, target).size() >= least, split + " on " + target);
      }
    }
  }
}
