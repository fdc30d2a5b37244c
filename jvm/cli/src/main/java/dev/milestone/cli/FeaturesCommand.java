package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FeatureGroup.Scope;
import dev.milestone.llvm.features.FileFeatures;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code milestone features}: Protean's feature set (PFS) of files. */
@Command(
    name = "features",
    description = "Writes the features of files of LLVM IR.",
    footer = {
      "%nExamples:",
      "  milestone features a.ll b.bc -o features.csv",
      "  milestone features a.ll --scope loop --json"
    })
final class FeaturesCommand implements Runnable {
  enum Format {
    CSV,
    JSON
  }

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "A .ll or .bc file.")
  private List<Path> inputs;

  @Option(
      names = "--format",
      paramLabel = "csv|json",
      defaultValue = "csv",
      description = "The output's format.")
  private Format format;

  @Option(
      names = "--scope",
      paramLabel = "module|callgraph|function|loop",
      defaultValue = "function",
      description = "What a row describes.")
  private Scope scope;

  @Option(
      names = "--check",
      description =
          "Write no rows: fail if a feature of any scope is constant in these files, or the same"
              + " as another.")
  private boolean check;

  @Mixin private TextOutput output;

  @Mixin private JsonOption json;

  @Override
  public void run() {
    List<FeatureTable> tables = new ArrayList<>();
    for (Scope each : check ? List.of(Scope.values()) : List.of(scope)) {
      tables.add(new FeatureTable(each));
    }
    for (Path input : inputs) {
      FileFeatures features = FileFeatures.read(input);
      tables.forEach(table -> table.add(input, features));
    }
    if (check) {
      check(tables);
    } else {
      FeatureTable table = tables.get(0);
      output.write(
          "the features",
          inputs,
          format == Format.CSV && !json.isOn() ? table::writeCsv : table::writeJson);
    }
  }

  private void check(List<FeatureTable> tables) {
    List<String> faults = tables.stream().flatMap(table -> table.faults().stream()).toList();
    List<String> lines = new ArrayList<>(faults);
    tables.forEach(table -> lines.add(table.summary()));
    String text =
        json.isOn() ? JsonOption.toJson(Map.of("faults", faults)) : String.join("\n", lines) + "\n";
    output.write("the check", inputs, (Writer out) -> out.write(text));
    if (!faults.isEmpty()) {
      throw new MilestoneException(
          faults.size() + " of the features tell nothing in these files; give more varied ones");
    }
  }
}
