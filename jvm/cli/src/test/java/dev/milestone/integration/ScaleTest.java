package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.core.host.HostFacts;
import dev.milestone.core.search.SizeScorer;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ScaleTest extends Workbench {
  @Test
  void memoryKeepsItsBoundOnSmallFilesOfEveryShape() throws IOException {
    String table = sh("$DIST/bin/milestone bench scale --percent 1").output();
    assertSays(table, "long-file", "huge-function", "tiny-functions");
    assertEquals(0, count(table, "exceeded"), table);
  }

  @Test
  void aModulePastTheLimitCompilesAsStockWithARemark() throws IOException {
    // Each increment is three instructions. None can be reached, so the first pass drops them.
    String function = "void f%d(unsigned a) { return; dead:" + " a++;".repeat(1000) + " }\n";
    StringBuilder source = new StringBuilder();
    for (int index = 0; index * 3000 <= HostFacts.INSTRUCTION_LIMIT; index++) {
      source.append(function.formatted(index));
    }
    Files.writeString(folder.resolve("huge.c"), source);
    String clang = "clang-19 -Oz $WITH -Rpass=milestone -fno-caret-diagnostics -c huge.c";
    assertSays(sh(clang).errors(), "as stock", "more than " + HostFacts.INSTRUCTION_LIMIT);
  }

  @Test
  void aFunctionPastTheLimitGetsNoRecipeAndARemark() throws IOException {
    // In many blocks, since one long block is slow to schedule.
    StringBuilder source = new StringBuilder("void huge(volatile int *p) {\n");
    for (int instructions = 0; instructions <= SizeScorer.FUNCTION_LIMIT; instructions += 100) {
      source.append("if (*p) return;").append(" *p;".repeat(100)).append('\n');
    }
    Files.writeString(folder.resolve("huge.c"), source + "}\n");
    String clang = "MILESTONE_OPTIONS=effort=fast clang-19 -Oz -w $WITH -Rpass=milestone -c huge.c";
    assertSays(sh(clang).errors(), "huge: no recipe", "more than " + SizeScorer.FUNCTION_LIMIT);
  }
}
