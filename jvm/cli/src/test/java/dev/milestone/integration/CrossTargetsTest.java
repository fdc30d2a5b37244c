package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CrossTargetsTest extends Workbench {
  @ParameterizedTest
  @EnumSource(names = "X86_64", mode = EnumSource.Mode.EXCLUDE)
  void theObjectIsSmallerForThatTargetAndRunsAsStock(Target target) throws IOException {
    compileSmaller("MILESTONE_OPTIONS=iterations=12 clang-19 -Oz $CALCULATOR " + flagsOf(target));
    String output = linkAndRun(target, "ours.o");
    assertEquals(linkAndRun(target, "stock.o"), output);
    if (target.canRun()) {
      assertSays(output, "unclosed bracket", "product ");
    }
  }
}
