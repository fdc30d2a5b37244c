package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.system.Subprocess.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The commands of docs/builds.md build the examples, which run and are smaller than stock. */
class RecipesTest extends Workbench {
  private static final String SETTINGS =
      "export PATH=$DIST/bin:$PATH CCACHE_DIR=$PWD/cache CCACHE_CONFIGPATH=$PWD/conf\n";

  @Test
  void makeBuildsIt() throws IOException {
    follow("Make", "");
    assertSmaller("summary", "-Oz");
  }

  @Test
  void mesonBuildsIt() throws IOException {
    follow("Meson", "");
    assertSmaller("summary", "-Oz");
  }

  @Test
  void autotoolsBuildsItAndItsProbesAreRightAndUnrecorded() throws IOException {
    String log = follow("Autotools", "export MILESTONE_OPTIONS=record=$PWD/plans");
    assertSmaller("summary", "-Oz");
    assertSays(log, "accepts -g... yes", "long... 8", "fputs... yes", "no_such_function... no");
    assertEquals("filter\nhosted\nnode\nsummary\n", sh("ls plans | sed 's/[.].*//'").output());
  }

  @Test
  void cmakeBuildsIt() throws IOException {
    follow("CMake", "");
    assertSmaller("summary", "-O3");
  }

  @Test
  void ccacheServesTheSecondBuild() throws IOException {
    follow("ccache", "");
    String again = "cd builds; make -C make clean\n" + commandsUnder("## ccache");
    assertSays(sh(SETTINGS + again + "ccache --print-stats").output(), "cache_hit\t4");
    assertSmaller("summary", "-Oz");
  }

  @Test
  void theFirmwareRunsWithAnUnrolledFilterAndASmallRest() throws IOException {
    follow("A Cortex-M", "");
    String flags = "-Os --target=thumbv7em-none-eabi -mcpu=cortex-m4 -ffreestanding";
    assertSmaller("summary", flags);
    // With the eight taps unrolled, their weights are constants in the code.
    assertSays(
        sh("clang-19 -c builds/src/filter.c " + flags + "; llvm-nm-19 filter.o").output(),
        "weights");
    assertEquals(0, count(sh("llvm-nm-19 builds/out/node.elf").output(), "weights"));
  }

  /** Copies the examples and runs a section's commands. Returns all that they print. */
  private String follow(String section, String preparation) throws IOException {
    Result result =
        sh(
            (SETTINGS + preparation + "\n" + commandsUnder("# Using Milestone in a build"))
                + commandsUnder("## " + section));
    String log = result.output() + result.errors();
    assertSays(log, "least -1436, median -66, mean -53, crossings 10");
    assertEquals(0, count(log, "warning: milestone"), log);
    return log;
  }

  private static String commandsUnder(String heading) throws IOException {
    String page = Files.readString(PROGRAMS.resolveSibling("docs/builds.md"));
    assertSays(page, heading + "\n");
    int start = page.indexOf("```sh\n", page.indexOf(heading + "\n")) + "```sh\n".length();
    return page.substring(start, page.indexOf("```", start));
  }

  private void assertSmaller(String name, String flags) throws IOException {
    sh("cp \"$(find builds -name '*%1$s*.o' -o -name '%1$s*.obj')\" ours.o".formatted(name));
    sh("clang-19 -c builds/src/" + name + ".c -o stock.o " + flags);
    var sizes = ObjectSize.of(List.of(folder.resolve("ours.o"), folder.resolve("stock.o")));
    assertTrue(sizes.get(0).total() < sizes.get(1).total(), sizes.toString());
  }
}
