package dev.milestone.cli;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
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
      ExploreCommand.class,
      GraphCommand.class,
      SubsequencesCommand.class,
      TrainCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    CommandLine command =
        new CommandLine(new Main())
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

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"milestone " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
