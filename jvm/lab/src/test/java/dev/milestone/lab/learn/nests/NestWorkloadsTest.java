package dev.milestone.lab.learn.nests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NestWorkloadsTest {
  private static final String FAIL_ON_SPECIAL_VALUES =
      """
      #include <fenv.h>
      __attribute__((destructor)) static void check(void) {
        if (fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW))
          __builtin_trap();
      }
      """;

  @TempDir Path folder;

  @Test
  void aSeedAlwaysGivesTheSameProgramAndEachSeedAnother() {
    assertEquals(NestWorkloads.program(7), NestWorkloads.program(7));
    assertEquals(
        40,
        LongStream.range(0, 40)
            .mapToObj(NestWorkloads::program)
            .map(NestProgram::source)
            .distinct()
            .count());
  }

  @Test
  void aProgramIsWellDefinedAndPrintsTheSameAtEveryLevel() throws IOException {
    String source = NestWorkloads.program(1).source() + FAIL_ON_SPECIAL_VALUES;
    String checked =
        output(source, "-O0", "-fsanitize=undefined,address", "-fno-sanitize-recover=all");

    assertEquals(checked, output(source, "-O3"));
    assertEquals(
        NestWorkloads.KERNELS,
        checked.lines().map(line -> line.split(" ", -1)[0]).distinct().count());
    assertNotEquals(checked, output(source.replace("word state = 1", "word state = 2"), "-O1"));
  }

  private String output(String source, String... flags) throws IOException {
    Files.writeString(folder.resolve("nests.c"), source);
    List<String> command = new ArrayList<>(List.of("clang-19", "nests.c", "-lm", "-o", "nests"));
    command.addAll(List.of(flags));
    Subprocess.Result compiled = Subprocess.in(folder).run(command);
    assertEquals(0, compiled.status(), compiled.errors());
    Subprocess.Result ran = Subprocess.in(folder).run(List.of(folder.resolve("nests").toString()));
    assertEquals(0, ran.status(), ran.errors());
    return ran.output();
  }
}
