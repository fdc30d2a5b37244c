package dev.milestone.lab.learn.workloads;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Split;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserProgramsTest {
  @TempDir Path folder;

  @BeforeEach
  void writeSources() throws IOException {
    for (String name : List.of("a.c", "b.cpp", "c.c", "notes.txt")) {
      Files.writeString(folder.resolve(name), "");
    }
  }

  @Test
  void plainFilesAreProgramsAndSomeAreForValidation() throws IOException {
    List<Workload> workloads = ProgramsFolder.read(folder);
    assertEquals(
        List.of("user/a.c", "user/b.cpp", "user/c.c"),
        workloads.stream().map(Workload::name).toList());
    assertEquals(
        List.of(Split.TRAIN, Split.VALIDATION, Split.TRAIN),
        workloads.stream().map(Workload::split).toList());
    assertEquals(Language.CXX, workloads.get(1).sources().prepare(folder).language());
  }

  @Test
  void aListMayHaveABomAndCrlfAndItsTestProgramsAreLeftOut() throws IOException {
    Files.writeString(
        folder.resolve("programs.json"),
        """
        \uFEFF{"version": 1, "programs": [
          {"name": "two", "sources": "*.c", "flags": "-O2 '-DX=a b'", "run": ["./two 1", "cat in | {program}"], "split": "train"},
          {"name": "b", "split": "test"}]}
        """
            .replace("\n", "\r\n"));
    List<Workload> workloads = ProgramsFolder.read(folder);
    assertEquals(1, workloads.size());
    Program program = workloads.get(0).sources().prepare(folder);
    assertEquals(List.of("{program} 1", "cat in | {program}"), program.runs());
    assertEquals(
        List.of("clang-19", "-O2", "-DX=a b", "./c.c", "-w", "-c"),
        program.sources().get(1).command());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'version': 2, 'programs': []} | reads version 1",
        "{'version': 1, 'programs': [{'name': 'a' | truncated",
        "{'version': 1, 'programs': []} | holds no program",
        "{'version': 1, 'programs': [{'name': 'a'}, {'name': 'a'}]} | of its own",
        "{'version': 1, 'programs': [{'name': 'a', 'runs': 'x'}]} | a key other than",
        "{'version': 1, 'programs': [{'name': 'z'}]} | no file in this folder",
        "{'version': 1, 'programs': [{'name': 'a', 'split': 'dev'}]} | other than train",
        "{'version': 1, 'programs': [{'name': 'a', 'flags': 3}]} | neither a text",
        "{'version': 1, 'programs': [{'name': 'a', 'run': 'make test'}]} | write {program}"
      })
  void aBadListIsRefusedWithItsCause(String json, String cause) throws IOException {
    Files.writeString(folder.resolve("programs.json"), json.replace('\'', '"'));
    assertSays(cause, () -> ProgramsFolder.read(folder));
  }

  @Test
  void compileCommandsLoseWhatWouldWriteIntoTheBuild() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("compile_commands.json"),
            """
            \uFEFF[{"directory": ".", "file": "a.c",
              "command": "ccache gcc -DS=\\\\\\"x\\\\\\" \\"-Ia b\\" -Os -flto -pthread -MMD -MF a.d -o a.o -c a.c"},
             {"directory": ".", "file": "a.c", "command": "gcc -fPIC -c a.c"},
             {"directory": ".", "file": "b.cpp", "arguments": ["g++", "-c", "b.cpp"]},
             {"directory": ".", "file": "c.c", "arguments": ["cc", "-c", "c.c"]}]
            """);
    List<String> run = List.of("{program}");
    Program program =
        new CompileCommands(file, run, "-lz", List.of("*.cpp"), List.of("c.c"))
            .workload()
            .sources()
            .prepare(folder);
    assertEquals(List.of("a.c", "c.c"), program.sources().stream().map(Source::name).toList());
    assertEquals(
        List.of("clang-19", "-DS=\"x\"", "-Ia b", "-Os", "-pthread", "a.c", "-O3", "-w", "-c"),
        program.sources().get(0).command());
    assertEquals(List.of("-lz", "-pthread"), program.linkFlags());
    assertEquals(Set.of("c.c"), program.heldOut());

    assertSays(
        "matches no source",
        () -> new CompileCommands(file, run, "", List.of("z.c"), List.of()).workload());
    assertSays(
        "needs a --run",
        () -> new CompileCommands(file, List.of(), "", List.of(), List.of()).workload());
    Files.delete(folder.resolve("c.c"));
    assertSays(
        "is missing", () -> new CompileCommands(file, run, "", List.of(), List.of()).workload());
  }

  private static void assertSays(String cause, Executable action) {
    String message = String.valueOf(assertThrows(MilestoneException.class, action).getMessage());
    assertTrue(message.contains(cause), message);
  }
}
