package dev.milestone.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.Installation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Walks every subcommand, so that a new one cannot go without an example or --json. */
class HelpTest {
  static final Set<String> SCRIPTS = Set.of("cc", "c++", "cache-key");
  private static final Set<String> WITHOUT_RESULTS = Set.of("help", "completion");

  private final CommandLine root = Main.commandLine("");

  private static Stream<CommandLine> within(CommandLine command) {
    return command.getSubcommands().values().stream()
        .flatMap(inner -> Stream.concat(Stream.of(inner), within(inner)));
  }

  private static String name(CommandLine command) {
    return command.getCommandSpec().qualifiedName();
  }

  @Test
  void everyCommandThatPrintsResultsTakesJson() {
    within(root)
        .filter(command -> command.getSubcommands().isEmpty())
        .filter(command -> !SCRIPTS.contains(command.getCommandName()))
        .filter(command -> !WITHOUT_RESULTS.contains(command.getCommandName()))
        .forEach(
            command -> assertNotNull(command.getCommandSpec().findOption("--json"), name(command)));
  }

  @Test
  void everyHelpHasAnExampleThatItsCommandAccepts() {
    for (CommandLine command : within(root).toList()) {
      String footer = String.join("\n", command.getCommandSpec().usageMessage().footer());
      List<String> examples =
          footer
              .replace("\\\n", "")
              .lines()
              .filter(line -> line.startsWith("  ") && line.contains(name(command)))
              .toList();
      assertFalse(examples.isEmpty(), name(command));
      assertTrue(command.getUsageMessage().contains("\nExample"), name(command));
      if (!SCRIPTS.contains(command.getCommandName())) {
        for (String example : examples) {
          String[] arguments =
              new ShellText(example).milestoneCalls().get(0).toArray(String[]::new);
          assertTrue(Main.commandLine(arguments[0]).parseArgs(arguments).hasSubcommand(), example);
        }
      }
    }
  }

  @Test
  void theFirstScreenHasTheRealPluginAndEverydayCommandsBeforeResearch() {
    String help = root.getUsageMessage();
    assertTrue(help.contains("-fpass-plugin=" + Installation.current().plugin()), help);
    assertTrue(help.indexOf("\n  doctor ") < help.indexOf("\n  explore "), help);
    root.getSubcommands()
        .keySet()
        .forEach(name -> assertTrue(help.contains("\n  " + name + " "), name));
  }

  @Test
  void theManualListsEveryCommandAndExitStatus() throws IOException {
    String page =
        Files.readString(Path.of(System.getProperty("milestone.root"), "docs/command.md"));
    for (CommandLine command :
        within(root).filter(each -> each.getSubcommands().isEmpty()).toList()) {
      assertTrue(page.contains("`" + name(command).replace("milestone ", "") + "`"), name(command));
    }
    for (ExitStatus status : ExitStatus.values()) {
      assertTrue(page.contains("| " + status.code + " | " + status.meaning), status.name());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      tnue | unknown command 'tnue'; did you mean 'tune'?
      help bench sizr | did you mean 'size'?
      --verison | did you mean '--version'?
      tune --biuld make | unknown option '--biuld'; did you mean '--build'?
      tune --build make --trails=5 | did you mean '--trials'?
      tune --build make all | a value with spaces needs quotes
      tune | --build
      graph a.ll --format dto | expected one of json, dot; did you mean 'dot'?
      bench size --rows fast,defualt | did you mean 'default'?
      bench | name one of size
      """)
  void aMistakeIsAnsweredInTwoLines(String line, String answer) {
    String[] arguments = line.split(" ", -1);
    StringWriter errors = new StringWriter();
    assertEquals(
        2, Main.commandLine(arguments[0]).setErr(new PrintWriter(errors, true)).execute(arguments));
    assertTrue(errors.toString().contains(answer), errors.toString());
    assertEquals(2, errors.toString().lines().count(), errors.toString());
  }
}
