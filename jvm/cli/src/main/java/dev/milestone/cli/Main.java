package dev.milestone.cli;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The {@code milestone} command. */
@Command(
    name = "milestone",
    description = "Chooses LLVM's optimisation passes per module and per function.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    showDefaultValues = true,
    versionProvider = Main.Version.class,
    subcommands = {
      BenchCommand.class,
      CorpusCommand.class,
      DifferentialCommand.class,
      EvolveCommand.class,
      ExploreCommand.class,
      FeaturesCommand.class,
      FrontCommand.class,
      GraphCommand.class,
      ReportCommand.class,
      SubsequencesCommand.class,
      TrainCommand.class,
      TuneCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    CommandLine command =
        new CommandLine(new Main())
            .addSubcommand("cc", script("Runs clang with the plugin, and adds the level -OP."))
            .addSubcommand("c++", script("As cc, for clang++."))
            .addSubcommand("cache-key", script("Prints what ccache must hash for -fpass-plugin."))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, line, parsed) -> {
                  if (failure instanceof MilestoneException) {
                    line.getErr().println("milestone: error: " + failure.getMessage());
                  } else if ((failure instanceof UncheckedIOException
                          ? failure.getCause()
                          : failure)
                      instanceof IOException io) {
                    line.getErr().println("milestone: error: " + FileFault.describe(io));
                  } else {
                    throw failure;
                  }
                  return 1;
                });
    System.exit(command.execute(args));
  }

  /** The help's entry for a command that bin/milestone runs itself, without a JVM. */
  private static CommandSpec script(String description) {
    CommandSpec command = CommandSpec.create();
    command.usageMessage().description(description);
    return command;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"milestone " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
