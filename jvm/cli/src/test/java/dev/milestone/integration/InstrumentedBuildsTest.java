package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstrumentedBuildsTest extends Workbench {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-fsanitize=address",
        "-fsanitize=undefined",
        "-fsanitize=thread",
        "-fsanitize=memory",
        "-fsanitize-coverage=trace-pc-guard",
        "--coverage",
        "-fprofile-generate",
        "-fcs-profile-generate",
        "-fprofile-instr-generate -fcoverage-mapping",
        "-finstrument-functions",
        "-pg"
      })
  void anInstrumentedBuildGivesStocksBytes(String flags) throws IOException {
    assertCompilesAsStock("clang-19 -Oz $CALCULATOR " + flags, "instrumented");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-fprofile-generate", "-fprofile-instr-generate"})
  void aProfileIsReadWithNoMismatchUnderAnyPlan(String generate) throws Exception {
    sh("clang-19 -Oz $WITH $CALCULATOR " + generate + " -o counting");
    sh("LLVM_PROFILE_FILE=raw ./counting; llvm-profdata-19 merge raw -o counts.profdata");
    String flags =
        "-Oz -Werror -Wprofile-instr-out-of-date -Wprofile-instr-missing -Wbackend-plugin"
            + " -mllvm -pgo-warn-missing-function -fprofile-use=";
    compileSmaller("clang-19 $CALCULATOR " + flags + "counts.profdata");
    assertRunsAsStock("clang-19");

    String use = flags + folder.resolve("counts.profdata");
    try (Compilation clang = stopped(CALCULATOR, use + " -S -emit-llvm")) {
      clang.finish(
          Actions.everywhere(
              new SizeScorer(clang, Options.parse("")),
              Actions.NONE,
              Actions.recipe(Catalogue.functionActions())));
      assertEquals("", clang.diagnostics());
    }
    assertTrue(count(sh("cat planned.o").output(), "function_entry_count") > 3);
  }
}
