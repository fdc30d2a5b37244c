package dev.milestone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.CdfgDot;
import dev.milestone.core.graph.CdfgJson;
import dev.milestone.llvm.ir.CdfgBuilder;
import dev.milestone.llvm.ir.IrModule;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code milestone graph}: the Graph Generator on a file. */
@Command(
    name = "graph",
    description = "Writes the control and data flow graph of a file of LLVM IR.")
final class GraphCommand implements Runnable {
  enum Format {
    JSON,
    DOT
  }

  @Parameters(paramLabel = "FILE", description = "A .ll or .bc file.")
  private Path input;

  @Option(
      names = "--format",
      paramLabel = "json|dot",
      defaultValue = "json",
      description = "The output's format.")
  private Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      defaultValue = "-",
      description = "Where to write; - is standard output.")
  private Path output;

  @Override
  public void run() {
    Cdfg graph;
    try (IrModule module = IrModule.read(input)) {
      graph = CdfgBuilder.build(module);
    }
    try (Writer out = open()) {
      switch (format) {
        case JSON -> CdfgJson.write(graph, out);
        case DOT -> CdfgDot.write(graph, out);
      }
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot write the graph to "
              + output
              + " ("
              + FileFault.cause(failure)
              + "); name a writable file with -o",
          failure);
    }
  }

  private Writer open() throws IOException {
    if (output.toString().equals("-")) {
      // System.out would hide a full disk.
      return new BufferedWriter(
          new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));
    }
    if (Files.exists(output) && Files.isSameFile(input, output)) {
      throw new MilestoneException(output + " is the input; name another file with -o");
    }
    return Files.newBufferedWriter(output);
  }
}
