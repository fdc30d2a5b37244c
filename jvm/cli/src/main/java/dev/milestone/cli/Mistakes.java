package dev.milestone.cli;

import dev.milestone.core.Spelling;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Answers a command line that is not understood in two lines, rather than a page of usage. */
final class Mistakes implements IParameterExceptionHandler {
  @Override
  public int handleParseException(ParameterException mistake, String[] args) {
    CommandLine line = mistake.getCommandLine();
    PrintWriter err = line.getErr();
    err.println(Main.ERROR + describe(mistake));
    err.println("See `" + line.getCommandSpec().qualifiedName() + " --help`.");
    return ExitStatus.USAGE.code;
  }

  static String unknownCommand(CommandSpec parent, String word) {
    return "unknown command '" + word + "'" + Spelling.hint(word, parent.subcommands().keySet());
  }

  /** The values of an option that takes a constant, as they are usually typed; else none. */
  static List<String> choices(ArgSpec argument) {
    List<String> choices = new ArrayList<>();
    if (argument.typeInfo().isEnum()) {
      for (String name : argument.completionCandidates()) {
        // O3 and Oz stay as they are.
        choices.add(name.matches("O.") ? name : name.toLowerCase(Locale.ROOT));
      }
    }
    return choices;
  }

  private static String describe(ParameterException mistake) {
    CommandSpec command = mistake.getCommandLine().getCommandSpec();
    // This comes first, since a misspelt option may be the one that is reported as missing.
    List<String> unknown = mistake.getCommandLine().getUnmatchedArguments();
    if (!unknown.isEmpty()) {
      return unknown(command, unknown.get(0));
    }
    if (mistake.getArgSpec() instanceof OptionSpec option && mistake.getValue() != null) {
      List<String> choices = choices(option);
      if (!choices.isEmpty()) {
        return "bad value '%s' for %s; expected one of %s%s"
            .formatted(
                mistake.getValue(),
                option.longestName(),
                String.join(", ", choices),
                Spelling.hint(mistake.getValue(), choices));
      }
    }
    String message = String.valueOf(mistake.getMessage());
    if (!command.subcommands().isEmpty() && message.contains("required subcommand")) {
      return "name one of " + String.join(", ", command.subcommands().keySet());
    }
    return message;
  }

  private static String unknown(CommandSpec command, String word) {
    if (word.startsWith("-")) {
      String name = word.split("=", 2)[0];
      List<String> names = command.options().stream().map(OptionSpec::longestName).toList();
      return "unknown option '" + name + "'" + Spelling.hint(name, names);
    }
    return command.subcommands().isEmpty()
        ? "unexpected argument '" + word + "'; a value with spaces needs quotes"
        : unknownCommand(command, word);
  }
}
