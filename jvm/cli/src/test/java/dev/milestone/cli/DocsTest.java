package dev.milestone.cli;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.cli.ManualPage.Block;
import dev.milestone.core.Installation;
import dev.milestone.core.options.Options;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands that the README and docs/ show, and follows their links. */
@Execution(ExecutionMode.CONCURRENT)
class DocsTest {
  /**
   * What would change this machine, reach another, or start a campaign, were its mark forgotten.
   */
  private static final Pattern NEVER_RUN =
      Pattern.compile(
          "\\b(sudo|apt|apt-get|spark-submit)\\b|\\bci/|--install"
              + "|milestone +(bench|corpus|differential|evolve|explore|train)\\b");

  @TempDir Path folder;

  static List<ManualPage> pages() throws IOException {
    List<ManualPage> pages = new ArrayList<>(ManualPage.manual());
    pages.add(ManualPage.named("README.md"));
    return pages;
  }

  static Stream<ManualPage> pagesThatRun() throws IOException {
    return pages().stream().filter(page -> page.blocks().stream().anyMatch(Block::runs));
  }

  @ParameterizedTest
  @MethodSource("pagesThatRun")
  void aPagesCommandsRunInOrder(ManualPage page) throws IOException {
    String script =
        page.blocks().stream().filter(Block::runs).map(Block::script).collect(Collectors.joining());
    assertFalse(NEVER_RUN.matcher(script).find(), page + " must mark a block as not run");
    Installation installed = Installation.current();
    Map<String, String> variables =
        Map.of(
            "PATH",
            installed.home().resolve("bin") + ":" + System.getenv("PATH"),
            // The .deb puts the plugin where the loader looks anyway.
            "LD_LIBRARY_PATH",
            installed.home().resolve("lib").toString(),
            "XDG_CACHE_HOME",
            folder.resolve("cache").toString(),
            "PROJECT",
            ManualPage.ROOT.resolve("test-programs/manual").toString(),
            // No command here runs long enough to repay the optimising compiler.
            "JAVA_TOOL_OPTIONS",
            "-XX:TieredStopAtLevel=1",
            "MILESTONE_OPTIONS",
            "");
    String prelude =
        """
        trap 'echo "failed: $BASH_COMMAND" >&2' ERR
        cp -r "$PROJECT" project; cd project
        """;

    var result =
        Subprocess.in(folder)
            .with(variables)
            .within(Duration.ofMinutes(10))
            .run(List.of("bash", "-eo", "pipefail", "-c", prelude + shortened(script)));

    assertEquals(0, result.status(), page + ":\n" + result.errors());
    assertFalse(result.errors().contains("warning: milestone"), page + ":\n" + result.errors());
  }

  /** Gives the searches little to do. */
  private static String shortened(String script) {
    return script
        .replaceAll(" --trials \\d+", "")
        .replace("milestone tune ", "milestone tune --trials 1 ")
        .replaceAll("(?<=[\"'<;])(effort=max|preset=protean)", "iterations=8;$1");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void whatIsNotRunStillParses(ManualPage page) {
    for (Block block : page.blocks()) {
      if (!block.runs()) {
        assertDoesNotThrow(() -> parse(block.script()), page + ":\n" + block.script());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "milestone tnue",
        "taskset -c 0 milestone bench speed --fodler speed >/dev/null &",
        "cd out; milestone evolve --run '{program} a;b' \\\n  --rounds two    # a comment",
        "source <(milestone completion --all)",
        "MILESTONE_OPTIONS=\"plan=$PWD;efort=max\" make"
      })
  void aMistakeInSuchABlockIsFound(String script) {
    assertThrows(RuntimeException.class, () -> parse(script));
  }

  private static void parse(String script) {
    ShellText text = new ShellText(script);
    text.options().forEach(Options::parse);
    for (List<String> call : text.milestoneCalls()) {
      if (!HelpTest.SCRIPTS.contains(call.get(0))) {
        Main.commandLine(call.get(0)).parseArgs(call.toArray(String[]::new));
      }
    }
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<ManualPage> pages = pages();
    pages.add(ManualPage.named("CHANGELOG.md"));
    pages.add(ManualPage.named("onnx-models/README.md"));
    List<String> broken = new ArrayList<>();
    for (ManualPage page : pages) {
      for (String link : page.links()) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        if (!Files.exists(target)
            || (parts.length == 2 && !ManualPage.read(target).anchors().contains(parts[1]))) {
          broken.add(page + ": " + link);
        }
      }
    }
    assertEquals(List.of(), broken);
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    String readme = ManualPage.named("README.md").text();
    String tables = readme.substring(readme.indexOf("\n## Manual\n"));
    for (ManualPage page : ManualPage.manual()) {
      assertTrue(tables.contains("](" + page + ")"), page.toString());
    }
  }

  @Test
  void everyOptionHasARow() {
    String page = ManualPage.named("docs/options.md").text();
    for (String name : Options.names()) {
      assertTrue(Pattern.compile("(?m)^\\| [^|]*`" + name + "`").matcher(page).find(), name);
    }
  }
}
