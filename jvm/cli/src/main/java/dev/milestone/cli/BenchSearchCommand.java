package dev.milestone.cli;

import dev.milestone.lab.bench.Row;
import dev.milestone.lab.bench.SearchBenchmark;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone bench search}. */
@Command(
    name = "search",
    description = "Measures how many decisions a search judges per second.",
    footer = {
      "%nExample:",
      "  milestone bench search --split validation --projects brotli --rows default,max"
    })
final class BenchSearchCommand implements Callable<Integer> {
  @Mixin SetupOptions options = new SetupOptions();

  @Option(
      names = "--rows",
      split = ",",
      paramLabel = "ROW",
      description =
          "Any of fast, default, max, protean, scope-module, scope-callgraph and scope-function.")
  List<Row> rows = List.of(Row.FAST, Row.DEFAULT, Row.MAX);

  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    SearchBenchmark.Report report =
        new SearchBenchmark(options.setup(), rows).run(System.err::println);
    json.print(report, report.toMarkdown());
    return 0;
  }
}
