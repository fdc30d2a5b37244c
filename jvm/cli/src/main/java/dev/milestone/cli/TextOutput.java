package dev.milestone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code -o} of a command that writes text to a file or to standard output. */
final class TextOutput {
  interface Text {
    void writeTo(Writer out) throws IOException;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      defaultValue = "-",
      description = "Where to write; - is standard output.")
  private Path output;

  /** No input is ever overwritten. */
  void write(String what, List<Path> inputs, Text text) {
    try (Writer out = new UnsharedWriter(open(inputs))) {
      text.writeTo(out);
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot write "
              + what
              + " to "
              + output
              + " ("
              + FileFault.cause(failure)
              + "); name a writable file with -o",
          failure);
    }
  }

  private Writer open(List<Path> inputs) throws IOException {
    if (output.toString().equals("-")) {
      return new OutputStreamWriter(System.out, UTF_8);
    }
    for (Path input : inputs) {
      if (Files.exists(output) && Files.isSameFile(input, output)) {
        throw new MilestoneException(output + " is the input; name another file with -o");
      }
    }
    return Files.newBufferedWriter(output);
  }
}
