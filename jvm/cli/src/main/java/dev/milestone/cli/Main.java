package dev.milestone.cli;

import dev.milestone.core.FileFault;
import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The {@code milestone} command. */
@Command(
    name = "milestone",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    showDefaultValues = true,
    versionProvider = Main.Version.class)
public final class Main implements Runnable {
  static final String ERROR = "milestone: error: ";

  /** Those that {@link Overview} does not call everyday are listed in this order. */
  private static final List<Class<?>> COMMANDS =
      List.of(
          TuneCommand.class,
          FrontCommand.class,
          ReportCommand.class,
          DoctorCommand.class,
          CompletionCommand.class,
          HelpCommand.class,
          GraphCommand.class,
          FeaturesCommand.class,
          ExploreCommand.class,
          TrainCommand.class,
          EvolveCommand.class,
          OutsideCommand.class,
          BenchCommand.class,
          DifferentialCommand.class,
          CorpusCommand.class,
          SubsequencesCommand.class);

  @Spec private CommandSpec spec;

  @Option(names = "--print-plugin", description = "Print the plugin's path, for -fpass-plugin=.")
  private boolean printsPlugin;

  private Main() {}

  public static void main(String[] args) {
    StandardOutput output = StandardOutput.install();
    int status;
    try {
      status = execute(args);
    } catch (OutOfMemoryError full) {
      status =
          fail(
              "out of memory; give a smaller input, or raise the limit as in _JAVA_OPTIONS=-Xmx16g");
    }
    Optional<IOException> failure = output.failure();
    if (failure.isPresent()) {
      status = fail("cannot write to standard output (" + FileFault.cause(failure.get()) + ")");
    }
    System.exit(status);
  }

  /** Reading options takes most of a short command's time, so none are read that are not needed. */
  static int execute(String... args) {
    List<String> words = args.length == 0 ? List.of("--help") : List.of(args);
    if (words.equals(List.of("--version"))) {
      System.out.println(String.join("\n", new Version().getVersion()));
      return 0;
    }
    if (words.equals(List.of("--help"))) {
      return commandLine(COMMANDS.stream().map(Main::outline).toList()).execute(args);
    }
    boolean helpsWithOne = words.size() > 1 && words.get(0).equals("help");
    return commandLine(words.get(helpsWithOne ? 1 : 0)).execute(args);
  }

  /** With help and the command of this name, or with every command if there is none such. */
  static CommandLine commandLine(String first) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type != HelpCommand.class && type != CompletionCommand.class)
            .filter(type -> type.getAnnotation(Command.class).name().equals(first))
            .toList();
    return commandLine(named.isEmpty() ? COMMANDS : List.of(named.get(0), HelpCommand.class));
  }

  /** Each is a command's class, or its outline. */
  private static CommandLine commandLine(List<?> commands) {
    CommandLine line = new CommandLine(new Main());
    commands.forEach(line::addSubcommand);
    script(
        line,
        "cc",
        "Runs clang with the plugin, and adds the level -OP.",
        "milestone cc -Oz -c a.c");
    script(line, "c++", "As cc, for clang++.", "milestone c++ -O3 -flto a.cpp b.cpp -o program");
    script(
        line,
        "cache-key",
        "Prints what ccache must hash for -fpass-plugin.",
        "CCACHE_NAMESPACE=$(milestone cache-key) make");
    Overview.install(line);
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(new Mistakes())
        .setExecutionExceptionHandler(Main::explain);
  }

  /** As much of a command as the first screen shows. */
  private static CommandSpec outline(Class<?> type) {
    Command command = type.getAnnotation(Command.class);
    CommandSpec outline = CommandSpec.create().name(command.name());
    outline.usageMessage().description(command.description());
    return outline;
  }

  @Override
  public void run() {
    if (printsPlugin) {
      System.out.println(Installation.current().plugin());
    } else {
      spec.commandLine().usage(System.out);
    }
  }

  /** Only a fault of Milestone's own keeps its stack trace. */
  private static int explain(Exception failure, CommandLine line, ParseResult parsed)
      throws Exception {
    if (failure instanceof MilestoneException) {
      return fail(String.valueOf(failure.getMessage()));
    }
    if ((failure instanceof UncheckedIOException ? failure.getCause() : failure)
        instanceof IOException io) {
      return fail(FileFault.describe(io));
    }
    throw failure;
  }

  private static int fail(String message) {
    System.err.println(ERROR + message);
    return ExitStatus.FAILED.code;
  }

  /** Adds the help of a command that bin/milestone runs itself, without a JVM. */
  private static void script(CommandLine line, String name, String description, String example) {
    CommandSpec command = CommandSpec.create();
    command.usageMessage().description(description).footer("%nExample:", "  " + example);
    line.addSubcommand(name, command);
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "milestone " + Main.class.getPackage().getImplementationVersion(),
        "for LLVM " + Installation.LLVM
      };
    }
  }
}
