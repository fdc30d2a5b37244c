package dev.milestone.cli;

import dev.milestone.core.Installation;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;

/** The help of {@code milestone} itself: a new user's first screen. */
final class Overview implements IHelpSectionRenderer {
  private static final String SECTION = "overview";
  private static final int NAME_WIDTH = 16;

  private static final List<String> EVERYDAY =
      List.of("cc", "c++", "tune", "front", "report", "doctor", "cache-key", "completion", "help");

  private static final String TEXT =
      """
      Milestone makes clang %1$d's code smaller than -Oz and faster than -O3, by
      choosing LLVM's passes for each function. It is a plugin, and needs no setup:

        clang-%1$d -Oz -fpass-plugin=%2$s -c a.c
        make CC=milestone-cc CXX=milestone-c++
        milestone tune --build make --run ./bench

      Usage: milestone COMMAND [OPTION]...

      Everyday commands:
      %3$s
      For research, and for models of your own:
      %4$s
      Options:
      %5$s
      Exit status:
      %6$s
      `milestone help COMMAND` has examples. Results also come as --json.
      """;

  /** The subcommands keep picocli's layout. */
  static void install(CommandLine root) {
    root.getCommandSpec()
        .usageMessage()
        .sectionKeys(List.of(SECTION))
        .sectionMap(Map.of(SECTION, new Overview()));
  }

  @Override
  public String render(Help help) {
    Map<String, Help> commands = help.subcommands();
    List<String> others =
        commands.keySet().stream().filter(name -> !EVERYDAY.contains(name)).toList();
    StringBuilder statuses = new StringBuilder();
    for (ExitStatus status : ExitStatus.values()) {
      statuses.append("  " + status.code + "  " + status.meaning + "\n");
    }
    return TEXT.formatted(
        Installation.LLVM,
        Installation.current().plugin(),
        table(help, EVERYDAY),
        table(help, others),
        help.optionList(),
        statuses);
  }

  /** Each command with the first sentence of its description. */
  private static String table(Help help, List<String> names) {
    int width = help.commandSpec().usageMessage().width();
    Help.TextTable table =
        Help.TextTable.forColumns(
            help.colorScheme(),
            new Help.Column(NAME_WIDTH, 2, Help.Column.Overflow.SPAN),
            new Help.Column(width - NAME_WIDTH, 0, Help.Column.Overflow.WRAP));
    table.indentWrappedLines = 0;
    for (String name : names) {
      CommandLine command = help.commandSpec().subcommands().get(name);
      if (command != null) {
        String description = command.getCommandSpec().usageMessage().description()[0];
        table.addRowValues(name, description.split("(?<=\\.) ", 2)[0]);
      }
    }
    return table.toString();
  }
}
