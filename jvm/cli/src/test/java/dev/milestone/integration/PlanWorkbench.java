package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.recording.PlanReader;
import dev.milestone.core.recording.RecordedModule;
import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A workbench that starts with a copy of ledger.c, for tests of recorded plans. */
abstract class PlanWorkbench extends Workbench {
  /** Under this a compile fails if it searches. */
  static final String NO_MODELS = ";models=nowhere";

  @BeforeEach
  void copyLedger() throws IOException {
    Files.copy(PROGRAMS.resolve("plans/ledger.c"), folder.resolve("ledger.c"));
  }

  /** JUnit would log each link that leads out of the folder. */
  @AfterEach
  void removeLinks() throws IOException {
    sh("find . -type l -delete");
  }

  /** The start of a command that compiles under these options. */
  static String clang(String options) {
    return "MILESTONE_OPTIONS=\"" + options + "\" clang-19 $WITH -c ";
  }

  void quietly(String script) throws IOException {
    assertEquals("", sh(script).errors(), script);
  }

  /** Records in plans/ and recorded.o, and requires a gain over stock.o. */
  void record(String arguments) throws IOException {
    quietly(clang("record=plans") + arguments + " -o recorded.o");
    sh("clang-19 -c " + arguments + " -o stock.o");
    assertTrue(size("recorded.o") < size("stock.o"), "the plugin chose stock");
  }

  long size(String object) throws IOException {
    return ObjectSize.of(folder.resolve(object)).total();
  }

  /** The entries of all that is in a folder, so a stray file is an error. */
  List<RecordedModule> entries(String plans) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(plans))) {
      return files
          .sorted()
          .flatMap(file -> PlanReader.read(file.toFile(), null).entries().stream())
          .toList();
    }
  }

  List<String> sources(String plans) throws IOException {
    return entries(plans).stream().map(entry -> entry.origin().source()).sorted().toList();
  }

  RecordedModule onlyEntry(String plans) throws IOException {
    List<RecordedModule> entries = entries(plans);
    assertEquals(1, entries.size(), entries.toString());
    return entries.get(0);
  }

  /** Edits plans/ by hand, giving the recipe to each function whose name fits the pattern. */
  void prescribe(String functions, String recipe) throws IOException {
    sh(
        "sed -i -E '/\"(%s)\": \\{\"code/s/(\"recipe\": \")[^\"]*/\\1%s/' plans/*"
            .formatted(functions, recipe));
  }
}
