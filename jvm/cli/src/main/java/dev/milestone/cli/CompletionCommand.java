package dev.milestone.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code milestone completion}. */
@Command(
    name = "completion",
    description = "Prints the script that completes commands in bash and zsh.",
    footer = {"%nExample:", "  source <(milestone completion)"})
final class CompletionCommand implements Runnable {
  /** The shells that the one script serves. */
  enum Shell {
    BASH,
    ZSH
  }

  @Spec private CommandSpec spec;

  @Parameters(arity = "0..1", paramLabel = "bash|zsh", description = "Both get the same script.")
  Shell shell = Shell.BASH;

  @Override
  public void run() {
    offerAsTyped(spec.root());
    System.out.print(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
  }

  /** picocli would offer the constants in capitals. */
  private static void offerAsTyped(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      List<String> choices = Mistakes.choices(option);
      if (!choices.isEmpty() && option.group() == null) {
        command.remove(option).addOption(option.toBuilder().completionCandidates(choices).build());
      }
    }
    command.subcommands().values().forEach(inner -> offerAsTyped(inner.getCommandSpec()));
  }
}
