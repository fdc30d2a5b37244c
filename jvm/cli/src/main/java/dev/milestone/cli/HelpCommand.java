package dev.milestone.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code milestone help}. picocli's own cannot name a command within a command. */
@Command(
    name = "help",
    description = "Shows a command's options and examples.",
    footer = {"%nExample:", "  milestone help bench size"})
final class HelpCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "COMMAND",
      showDefaultValue = Visibility.NEVER,
      description = "Its name.")
  List<String> names = List.of();

  @Override
  public void run() {
    CommandLine command = spec.root().commandLine();
    for (String name : names) {
      CommandLine inner = command.getSubcommands().get(name);
      if (inner == null) {
        throw new ParameterException(
            command, Mistakes.unknownCommand(command.getCommandSpec(), name));
      }
      command = inner;
    }
    command.usage(command.getOut());
  }
}
