package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.milestone.lab.corpus.Subprocess.Result;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTimeOptimisationTest extends Workbench {
  @ParameterizedTest
  @CsvSource({
    "full,true,false",
    "full,false,true",
    "full,true,true",
    "thin,true,false",
    "thin,false,true",
    "thin,true,true"
  })
  void theProgramIsStocksWhereverThePluginIsLoaded(String mode, boolean inClang, boolean inLld)
      throws IOException {
    String build =
        "clang-19 -Oz -flto=%s -fuse-ld=lld -Wl,--thinlto-jobs=4 $CALCULATOR".formatted(mode)
            + " $P/programs/{ask.c,loops.c,answer.S}";
    String expected = sh(build + " -o stock; ./stock").output();
    Result ours =
        sh(
            build
                + (inClang ? " $WITH" : "")
                + (inLld ? " -Wl,--load-pass-plugin=$PLUGIN" : "")
                + " -o ours; ./ours");
    assertEquals(new Result(0, expected, ""), ours);
    assertSameBytes("stock", "ours");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-flto", "-flto=thin", "-flto -ffat-lto-objects"})
  void aRemarkSaysWhyTheCompileIsStock(String flags) throws IOException {
    assertCompilesAsStock("clang-19 -Oz $CALCULATOR " + flags, "LTO");
  }
}
