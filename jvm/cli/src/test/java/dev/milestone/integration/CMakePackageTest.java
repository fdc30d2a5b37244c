package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.ObjectSize;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code milestone_optimize} gives each target its own options, and no build is stale. */
class CMakePackageTest extends Workbench {
  private static final String CCACHE = "export CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=$PWD/conf; ";

  /** The compilers are known to work, and CMake's own tests of them would take most of the time. */
  private static final String CONFIGURE =
      (CCACHE + "CC=clang-19 CXX=clang++-19 cmake -S 'my project' -B 'my build'")
          + " -DCMAKE_PREFIX_PATH=$DIST -DCMAKE_C_COMPILER_FORCED=ON -DCMAKE_CXX_COMPILER_FORCED=ON ";

  private static final String BUILD = CCACHE + "cmake --build 'my build' -v";

  @BeforeEach
  void copySources() throws IOException {
    sh("cp -r $P/../examples/builds/src 'my project'");
  }

  @Test
  void eachTargetHasItsOwnOptionsInCAndCxxAndAssemblyHasNone() throws IOException {
    sh("cd 'my project'; cp summary.c twin.cpp; echo nop >start.s; mkdir sub");
    Files.writeString(
        folder.resolve("my project/sub/CMakeLists.txt"),
        """
        add_library(fast OBJECT ../filter.c)
        milestone_optimize(fast OBJECTIVE speed RECORD "fast plans")
        """);
    describe(
        "C CXX ASM",
        """
        add_subdirectory(sub)
        add_library(plain OBJECT summary.c)
        add_library(small STATIC summary.c twin.cpp start.s)
        milestone_optimize(small OBJECTIVE size OPTIONS "effort=fast;seed=1" "threads=1\\nrecord=small plans")
        """);
    String log = sh(CONFIGURE + "-G Ninja;" + BUILD).output();

    assertEquals(3, count(log, "launcher.bash"), log);
    assertEquals(2, count(log, "launcher.bash.* -Oz "), "the level under no build type: " + log);
    assertTrue(size("small", "summary.c") < stockSize("-Oz"));
    assertTrue(size("small", "twin.cpp") < stockSize("-Oz -xc++"));
    assertEquals(stockSize("-O0"), size("plain", "summary.c"));
    assertEquals(2, count(sh("cat 'my project/small plans'/*").output(), "objective\": \"size"));
    assertSays(sh("cat 'my project/sub/fast plans'/*").output(), "objective\": \"speed", "smooth");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ninja", "Unix Makefiles"})
  void newOptionsOrANewPlanRebuildThroughCcache(String generator) throws IOException {
    describe(
        "C",
        """
        add_library(it OBJECT summary.c)
        milestone_optimize(it EFFORT fast ${WISHES})
        set_property(TARGET it PROPERTY C_COMPILER_LAUNCHER ccache)
        """);
    String configure = CONFIGURE + "-G '" + generator + "' -DCMAKE_BUILD_TYPE=Release ";
    sh(configure + "'-DWISHES=OBJECTIVE;size;RECORD;plans';" + BUILD);
    long small = size("it", "summary.c");
    sh(configure + "'-DWISHES=PLAN;plans';" + BUILD);
    assertEquals(small, size("it", "summary.c"));
    assertEquals(0, count(sh(BUILD).output(), "launcher.bash"));
    assertSays(sh(BUILD + " --clean-first; ccache --print-stats").output(), "cache_hit\t1");

    sh("rm 'my project'/plans/*;" + BUILD);
    assertTrue(size("it", "summary.c") > small);
    sh("export MILESTONE_OPTIONS=objective=size;" + BUILD + " --clean-first");
    assertEquals(small, size("it", "summary.c"));
  }

  @Test
  void ipoIsOptimisedInTheLinkSaveForALibraryWithAnotherGoal() throws IOException {
    describe(
        "C",
        """
        set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
        add_library(alike STATIC summary.c)
        add_library(other STATIC filter.c)
        add_executable(node node.c hosted.c)
        target_link_libraries(node alike other)
        target_link_options(node PRIVATE -Wl,-mllvm,-pass-remarks=milestone)
        milestone_optimize(other OBJECTIVE speed EFFORT fast)
        milestone_optimize(alike OBJECTIVE size EFFORT fast)
        milestone_optimize(node OBJECTIVE size EFFORT fast)
        """);
    String log = sh(CONFIGURE + "-G Ninja -DCMAKE_BUILD_TYPE=Release;" + BUILD).output();

    Saving saving = Saving.in(log);
    assertTrue(saving.bytes() < saving.stock(), log);
    assertEquals("BC", sh("head -c 2 'my build'/CMakeFiles/alike.dir/*.o").output());
    assertTrue(size("other", "filter.c") > 0);
    assertSays(sh("'my build/node'").output(), "median -66");
  }

  @Test
  void aDebugBuildIsStockAndFindsTheHeaderOfAMovedInstallation() throws IOException {
    sh("cp -as $DIST/. 'moved tree'; echo '#include <milestone.h>' >>'my project/summary.c'");
    describe("C", "add_library(it OBJECT summary.c)\nmilestone_optimize(it OBJECTIVE size)");
    String log =
        sh(CONFIGURE + "-DCMAKE_BUILD_TYPE=Debug \"-DCMAKE_PREFIX_PATH=$PWD/moved tree\";" + BUILD)
            .output();

    assertSays(log, "moved tree/lib/milestone/sh/launcher.bash");
    assertEquals(stockSize("-O0 -I$DIST/include"), size("it", "summary.c"));
  }

  @Test
  void aMistakeIsAnErrorAtConfigureTime() throws IOException {
    describe("C", "add_library(it OBJECT summary.c)\nmilestone_optimize(it ${WISHES})");
    assertSays(refusal("'-DWISHES=OBJECTVE;size'"), "unknown keyword 'OBJECTVE'");
    assertSays(refusal("'-DWISHES=OPTIONS;seed=1;EFORT;max'"), "unknown keyword 'EFORT'");
    assertSays(refusal("-DWISHES=OBJECTIVE"), "OBJECTIVE has no value");
    assertSays(refusal("'-DWISHES=OBJECTIVE;sizee'"), "did you mean 'size'");
    assertSays(refusal("'-DWISHES=PLAN;absent.json'"), "absent.json");
    assertSays(refusal("-DWISHES= -DVERSION=999"), "requested version \"999\"");
    assertSays(
        refusal("--fresh -DCMAKE_C_COMPILER=gcc"), "needs clang 19", "CMAKE_C_COMPILER=clang-19");
  }

  private String refusal(String arguments) throws IOException {
    var result = attempt(CONFIGURE + arguments);
    assertNotEquals(0, result.status(), result.output());
    return result.errors().replaceAll("\\s+", " ");
  }

  private void describe(String languages, String targets) throws IOException {
    Files.writeString(
        folder.resolve("my project/CMakeLists.txt"),
        "cmake_minimum_required(VERSION 3.16)\nproject(node %s)\n".formatted(languages)
            + ("find_package(Milestone ${VERSION} REQUIRED)\n" + targets + "\n"));
  }

  private long size(String target, String source) throws IOException {
    return size("my build/CMakeFiles/" + target + ".dir/" + source + ".o");
  }

  private long stockSize(String flags) throws IOException {
    sh("clang-19 " + flags + " -c 'my project/summary.c' -o stock.o");
    return size("stock.o");
  }

  private long size(String object) throws IOException {
    return ObjectSize.of(List.of(folder.resolve(object))).get(0).total();
  }
}
