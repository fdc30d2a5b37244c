package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.options.Options;
import dev.milestone.lab.bench.ScaleBenchmark;
import dev.milestone.lab.bench.ScaleBenchmark.Result;
import dev.milestone.lab.bench.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone bench scale}. */
@Command(
    name = "scale",
    description =
        "Measures time and peak memory on generated files of extreme shapes. Exits with 1 if"
            + " memory exceeds three times stock's plus 150 MB.",
    footer = {"%nExample:", "  milestone bench scale --percent 10"})
final class BenchScaleCommand implements Callable<Integer> {
  @Option(
      names = "--shapes",
      split = ",",
      paramLabel = "SHAPE",
      description = "The files to generate.")
  List<Shape> shapes = List.of(Shape.values());

  @Option(names = "--percent", description = "Scales every file, to show how costs grow.")
  int percent = 100;

  @Option(names = "--options", description = "The plugin's options.")
  String options = "effort=default";

  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    if (percent < 1 || percent > 10_000) {
      throw new MilestoneException("--percent must be from 1 to 10000");
    }
    Options.parse(options); // A mistake shows now, rather than after stock's compile.
    List<Result> results = new ArrayList<>();
    for (Shape shape : shapes) {
      System.err.println("compiling " + shape);
      results.add(ScaleBenchmark.measure(shape, percent, options));
    }
    json.print(Map.of("results", results), ScaleBenchmark.toMarkdown(results));
    return results.stream().allMatch(Result::keepsMemoryBound) ? 0 : 1;
  }
}
