package dev.milestone.lab.corpus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CorpusTest {
  @TempDir Path folder;

  private Corpus corpus(String place, String selection, String source, String... files)
      throws IOException {
    Path sources = Files.createDirectories(folder.resolve(place).resolve("src"));
    for (String file : files) {
      Files.writeString(sources.resolve(file), source);
    }
    String manifest =
        """
        {"version": 1, "projects": [
          {"name": "own", "split": "train", "language": "c", "license": "MIT",
           "origin": {"folder": "src"}, %s,
           "targets": ["x86_64", "aarch64", "riscv64", "thumbv7em", "wasm32"]}]}
        """;
    return Corpus.open(
        Files.writeString(sources.resolveSibling("manifest.json"), manifest.formatted(selection)));
  }

  private Unit only(String place, Target target, String source) throws IOException {
    return corpus(place, "\"sources\": [\"*.c\"]", source, "a.c").units(Split.TRAIN, target).get(0);
  }

  private static Path compile(Unit unit) throws IOException {
    Path object = unit.source().resolveSibling("a.o");
    List<String> command = unit.command();
    command.addAll(List.of("-Oz", "-o", object.toString()));
    Subprocess.in(Path.of("/")).output(command);
    return object;
  }

  @Test
  void aSampleIsEveryNthFileByNameAfterTheExclusions() throws IOException {
    String selection = "\"sources\": [\"*.c\"], \"exclude\": [\"b.c\"], \"every\": 2";
    Corpus corpus = corpus(".", selection, "", "e.c", "d.c", "c.c", "b.c", "a.c", "a.h");
    assertEquals(
        List.of("own/a.c@riscv64", "own/d.c@riscv64"),
        corpus.units(Split.TRAIN, Target.RISCV64).stream().map(Unit::id).toList());
    assertEquals(List.of(), corpus.units(Split.TEST, Target.RISCV64));
  }

  @Test
  void aTargetsExtraFlagsAndExclusionsLeaveTheOtherTargetsAlone() throws IOException {
    String selection =
        """
        "sources": ["*.c"], "extra": {"thumbv7em": {"flags": ["-DBARE"], "exclude": ["b.c"]}}
        """;
    Corpus corpus = corpus(".", selection, "", "a.c", "b.c");
    List<Unit> bare = corpus.units(Split.TRAIN, Target.THUMBV7EM);
    assertEquals(List.of("a.c"), bare.stream().map(Unit::name).toList());
    assertTrue(bare.get(0).flags().contains("-DBARE"));
    List<Unit> hosted = corpus.units(Split.TRAIN, Target.X86_64);
    assertEquals(2, hosted.stream().filter(unit -> !unit.flags().contains("-DBARE")).count());
  }

  @Test
  void sourcesThatMatchNothingAreAnError() throws IOException {
    Corpus corpus = corpus(".", "\"sources\": [\"*.cc\"]", "", "a.c");
    MilestoneException error =
        assertThrows(MilestoneException.class, () -> corpus.units(Split.TRAIN, Target.X86_64));
    assertTrue(error.getMessage().contains("*.cc"), error.getMessage());
  }

  @Test
  void anObjectDoesNotDependOnWhereItsSourceLies() throws IOException {
    String source = "const char *where(void) { return __FILE__; }";
    assertArrayEquals(
        Files.readAllBytes(compile(only("here", Target.X86_64, source))),
        Files.readAllBytes(compile(only("far away/from here", Target.X86_64, source))));
  }

  @ParameterizedTest
  @EnumSource
  void theCensusCountsDefinitionsOnceAndSizeCountsData(Target target) throws IOException {
    String source =
        """
        char table[4000] = {1};
        char zeroes[100000];
        int elsewhere(int);
        int first(int i) { return table[i]; }
        int again(int) __attribute__((alias("first")));
        int second(int i) { return elsewhere(i) + 1; }
        """;
    Unit unit = only(".", target, source);
    assertEquals(2, Census.of(unit).functions());
    ObjectSize size = ObjectSize.of(compile(unit));
    assertTrue(size.code() > 0 && size.code() < 100, size.toString());
    assertTrue(size.total() >= 4000 + size.code(), size.toString());
    // WebAssembly objects spell their zeroes out.
    assertEquals(target == Target.WASM32, size.total() > 100000, size.toString());
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WASM32")
  void aProgramRunsWithItsOutputAndStatusOnEachTarget(Target target) throws IOException {
    String source =
        """
        #include <math.h>
        #include <stdio.h>
        #include <stdlib.h>
        volatile long long nine = 9;
        int main(void) {
          printf("%d\\n", (int)pow(strtol("2", NULL, 10), 90 / nine));
          return 3;
        }
        """;
    Unit unit = only(".", target, source);
    Program program = new Program("own", target, Language.C, List.of(), List.of(unit));
    Path executable = folder.resolve("program");
    Subprocess.in(executable.getParent())
        .output(program.linkCommand(List.of(compile(unit)), executable));
    Subprocess.Result run = program.run(executable);
    assertEquals("1024\n", run.output());
    assertEquals(3, run.status());
  }

  @Test
  void aToolThatNeverEndsIsStopped() {
    Subprocess tools = Subprocess.in(folder).within(Duration.ofMillis(50));
    MilestoneException error =
        assertThrows(MilestoneException.class, () -> tools.run(List.of("sleep", "60")));
    assertTrue(error.getMessage().contains("`sleep 60` did not end"), error.getMessage());
  }
}
