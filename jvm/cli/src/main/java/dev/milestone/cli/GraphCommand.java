package dev.milestone.cli;

import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.graph.CdfgDot;
import dev.milestone.core.graph.CdfgJson;
import dev.milestone.llvm.ir.CdfgBuilder;
import dev.milestone.llvm.ir.IrModule;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code milestone graph}: the Graph Generator on a file. */
@Command(
    name = "graph",
    description = "Writes the control and data flow graph of a file of LLVM IR.",
    footer = {
      "%nExamples:",
      "  milestone graph a.ll -o a.json",
      "  milestone graph a.ll --format dot | dot -Tsvg >a.svg"
    })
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

  @Mixin private TextOutput output;

  @Mixin private JsonOption json;

  @Override
  public void run() {
    Cdfg graph;
    try (IrModule module = IrModule.read(input)) {
      graph = CdfgBuilder.build(module);
    }
    output.write(
        "the graph",
        List.of(input),
        out -> {
          switch (json.isOn() ? Format.JSON : format) {
            case JSON -> CdfgJson.write(graph, out);
            case DOT -> CdfgDot.write(graph, out);
          }
        });
  }
}
