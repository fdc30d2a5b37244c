package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** ccache serves an unchanged compile, and never one made with other options, plans or models. */
class CcacheTest extends PlanWorkbench {
  /** The ways to put ccache into a build. */
  enum Setup {
    LAUNCHER("ccache $DIST/bin/milestone-cc"),
    LINK_NAMED_MILESTONE_CC("PATH=$PWD/ours:$DIST/bin:$PATH milestone-cc"),
    LINK_NAMED_CLANG("PATH=$PWD/clang:$PATH $DIST/bin/milestone-cc"),
    PLAIN_PLUGIN("CCACHE_NAMESPACE=$($DIST/bin/milestone cache-key) ccache clang-19 $WITH");

    private final String compiler;

    Setup(String compiler) {
      this.compiler = compiler;
    }
  }

  private static final String CCACHE = "export CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=$PWD/conf; ";

  @BeforeEach
  void prepare() throws IOException {
    // ccache keeps a file that has just been written out of direct mode.
    sh(
        """
        mkdir ours clang; touch conf; touch -d '1 hour ago' ledger.c; sleep 1.1
        ln -s $(command -v ccache) ours/milestone-cc; ln -s $(command -v ccache) clang/clang-19
        """);
  }

  @ParameterizedTest
  @EnumSource
  void optionsThatChangeInEitherDirectionAreHeeded(Setup setup) throws IOException {
    sh(clang("") + "-Oz ledger.c -o default.o; clang-19 -Oz -c ledger.c -o stock.o");
    assertFalse(Arrays.equals(bytes("default.o"), bytes("stock.o")));
    for (boolean cached : List.of(false, true)) {
      assertEquals(cached, isServed(setup, ""));
      assertSameBytes("default.o", "ours.o");
      assertEquals(cached, isServed(setup, "objective=speed"));
      assertSameBytes("stock.o", "ours.o");
    }
  }

  @ParameterizedTest
  @EnumSource
  void recordingIsNeverServedAndAChangedPlanOrModelIsHeeded(Setup setup) throws IOException {
    for (int round = 0; round < 2; round++) {
      sh("rm -rf plans");
      assertFalse(isServed(setup, "record=plans"));
      onlyEntry("plans");
    }
    assertFalse(isServed(setup, " Plan = plans "));
    assertTrue(isServed(setup, " Plan = plans "));
    long recorded = size("ours.o");
    prescribe(".*", "stock");
    assertFalse(isServed(setup, " Plan = plans "));
    assertNotEquals(recorded, size("ours.o"));

    sh("cp -r $DIST/lib/milestone/models .");
    assertFalse(isServed(setup, "models=models"));
    modelsProposing(Actions.NONE, Actions.NONE);
    assertFalse(isServed(setup, "models=models"));
    assertNotEquals(recorded, size("ours.o"));
  }

  @Test
  void theKeyCoversTheForecastingModelsThatAreUsed() throws IOException {
    sh(
        """
        cp -r $DIST/lib/milestone/models .
        key() { MILESTONE_OPTIONS=models=models $DIST/bin/milestone cache-key; }
        key >copied; echo >>models/forecast/predictor.onnx; key >changed
        rm -r models/forecast; key >shipped
        """);
    assertFalse(Arrays.equals(bytes("copied"), bytes("changed")));
    assertSameBytes("copied", "shipped");
  }

  @ParameterizedTest
  @CsvSource({
    "direct_mode=false,ledger.c,true",
    "'sloppiness=time_macros,system_headers',ledger.c,true",
    "run_second_cpp=false,ledger.c,false",
    "depend_mode=true,-MD ledger.c,false",
    "'',ledger.i,false"
  })
  void theLauncherIsSafeInCcachesOtherModes(String setting, String arguments, boolean cached)
      throws IOException {
    sh("echo " + setting + " >conf; clang-19 -Oz -E ledger.c -o ledger.i");
    sh("clang-19 -Oz -c ledger.c -o stock.o");
    assertFalse(isServed(Setup.LAUNCHER.compiler, "objective=speed", arguments));
    assertEquals(size("stock.o"), size("ours.o"));
    assertFalse(isServed(Setup.LAUNCHER.compiler, "", arguments));
    assertNotEquals(size("stock.o"), size("ours.o"));
    assertEquals(cached, isServed(Setup.LAUNCHER.compiler, "", arguments));
  }

  @Test
  void anotherBuildOfMilestoneIsAMiss() throws IOException {
    sh("cp -as $DIST/. copy; cp --remove-destination $DIST/bin/* copy/bin");
    String launcher = "ccache copy/bin/milestone cc";
    assertFalse(isServed(launcher, "", "ledger.c"));
    assertTrue(isServed(launcher, "", "ledger.c"));
    sh("f=lib/milestone/jars/milestone-core.jar; cp --remove-destination $DIST/$f copy/$f");
    assertFalse(isServed(launcher, "", "ledger.c"));
  }

  @Test
  void preprocessingThroughCcacheGivesClangsOutput() throws IOException {
    assertEquals(sh("clang-19 -E ledger.c"), sh(CCACHE + Setup.LAUNCHER.compiler + " -E ledger.c"));
  }

  private boolean isServed(Setup setup, String options) throws IOException {
    return isServed(setup.compiler, options, "ledger.c");
  }

  /** Compiles to ours.o, and says whether that came from the cache. */
  private boolean isServed(String compiler, String options, String arguments) throws IOException {
    String statistics =
        sh(CCACHE
                + "ccache -z; export MILESTONE_OPTIONS='%s'; %s -Oz -Werror -c %s -o ours.o"
                    .formatted(options, compiler, arguments)
                + "; ccache --print-stats")
            .output();
    return count(statistics, "(direct|preprocessed)_cache_hit\t1") > 0;
  }
}
