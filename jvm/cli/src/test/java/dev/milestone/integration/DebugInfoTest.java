package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DebugInfoTest extends Workbench {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "clang-19 $CALCULATOR",
        "MILESTONE_OPTIONS='effort=max;iterations=24' clang-19 $CALCULATOR",
        "clang++-19 $P/programs/warehouse.cpp"
      })
  void debugInformationChangesNoInstruction(String clang) throws IOException {
    String code = clang + " -Oz $WITH -c -o a.o %s; llvm-objdump-19 -d a.o";
    assertEquals(sh(code.formatted("-g0")).output(), sh(code.formatted("-g")).output());
  }

  @Test
  void gdbFindsLinesVariablesAndCallers() throws IOException {
    compileSmaller("clang-19 -Oz -g $CALCULATOR");
    sh("clang-19 ours.o -o ours; llvm-dwarfdump-19 --verify ours.o");
    String line = sh("grep -n 'uint32_t checksum' $CALCULATOR | cut -d: -f1").output().strip();
    String session =
        sh("gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'break calculator.c:%s' -ex run"
                    .formatted(line)
                + " -ex 'print length' -ex backtrace -ex 'frame function report_expression'"
                + " -ex 'print compiler.length' ./ours")
            .output();
    assertSays(session, "checksum (", "$1 = 160", "in main ()", "calculator.c:", "$2 = 10");
  }
}
