package dev.milestone.lab.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Programs whose RAM, stack and work are known, and greater under -O2 than under -Oz. */
class ProfilerTest {
  private static final String KNOWN =
      """
      #ifdef __OPTIMIZE_SIZE__
      enum { SCALE = 1 };
      #else
      enum { SCALE = 3 };
      #endif
      volatile char table[SCALE * 40000];
      void work(void) {
        volatile char frame[SCALE * 20000];
        frame[table[0]] = 1;
        int left = SCALE * 1000000;
      #ifdef __arm__
        __asm__ volatile("1: subs %0, #1; bne 1b" : "+l"(left));
      #else
        __asm__ volatile("1: imul %%eax, %%eax; dec %0; jne 1b" : "+r"(left) : : "eax");
      #endif
      }
      """;

  @TempDir Path folder;

  private SizeReport run(Target target, String library, String ending, int every, Row... rows)
      throws IOException {
    Files.writeString(folder.resolve("a.c"), library);
    Files.writeString(
        folder.resolve("main.c"),
        "#include <stdlib.h>\nvoid work(void); int main(void) { work(); " + ending + "; }");
    String manifest =
        """
        {"version": 1, "projects": [
          {"name": "own", "split": "test", "language": "c", "license": "MIT",
           "origin": {"folder": "."}, "sources": ["a.c"], "targets": ["x86_64", "thumbv7em"],
           "program": {"driver": ["main.c"]}}]}
        """;
    Corpus corpus = Corpus.open(Files.writeString(folder.resolve("manifest.json"), manifest));
    Setup setup = new Setup(corpus, corpus.projects(), target, every, 1, folder, "");
    return new SizeBenchmark(setup, Set.of(rows), 1, Duration.ofMillis(300)).run(line -> {});
  }

  @ParameterizedTest
  @EnumSource(names = {"X86_64", "THUMBV7EM"})
  void ramStackAndWorkAreThoseOfTheProgram(Target target) throws IOException {
    SizeReport report = run(target, KNOWN, "exit(0)", 1, Row.O2, Row.LTO);
    assertEquals(List.of(), report.warnings());
    assertEquals(3, report.builds().size(), report.failures().toString());
    for (Build.Measured build : report.builds()) {
      int scale = build.row() == Row.O2 ? 3 : 1;
      Footprint footprint = build.footprint();
      assertEquals(scale * 20_000, (double) footprint.stack(), 400, build.row().toString());
      assertEquals(scale * 40_000, (double) footprint.ram(), 2000, build.row().toString());
      if (target == Target.THUMBV7EM) {
        assertEquals(scale * 2e6, (double) footprint.times().get(0), 1000);
      }
    }
    FootprintSummary tripled = report.rows().get(1).footprint();
    assertEquals(3, tripled.time().ratio().mean(), target == Target.X86_64 ? 1 : 0.001);
    if (target == Target.X86_64) {
      assertEquals(1, tripled.control().ratio().mean(), 0.4);
      assertTrue(tripled.control().low() < tripled.control().high());
    }
  }

  @Test
  void aProgramThatCannotBeProbedKeepsItsSizes() throws IOException {
    SizeReport report = run(Target.X86_64, "void work(void) {}", "_Exit(0)", 1);
    assertTrue(report.warnings().get(0).contains("without returning from main or calling exit"));
    assertTrue(report.builds().get(0).ran());
    assertNull(report.rows().get(0).footprint());
  }

  @Test
  void aSampleIsNotRun() throws IOException {
    SizeReport report = run(Target.X86_64, KNOWN, "abort()", 2);
    assertNull(report.builds().get(0).footprint());
  }
}
