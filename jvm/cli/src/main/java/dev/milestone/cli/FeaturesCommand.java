package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FeatureGroup.Scope;
import dev.milestone.core.ir2vec.SeedVocabulary;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.llvm.features.FileFeatures;
import dev.milestone.llvm.ir2vec.Encoder.Encoding;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code milestone features}: Protean's feature set (PFS) of files, or IR2Vec's embeddings. */
@Command(
    name = "features",
    description = "Writes the features of files of LLVM IR.",
    footer = {
      "%nExamples:",
      "  milestone features a.ll b.bc -o features.csv",
      "  milestone features a.ll --scope loop --json",
      "  milestone features a.ll --source ir2vec --scope module"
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

  @Mixin private SourceOptions source;

  @Option(
      names = "--encoding",
      paramLabel = "flow|symbolic",
      description = "IR2Vec's encoding. Without it, the flow-aware one.")
  private @Nullable Encoding encoding;

  @Mixin private TextOutput output;

  @Mixin private JsonOption json;

  @Override
  public void run() {
    SeedVocabulary vocabulary =
        Objects.requireNonNullElse(source.read(), FeatureSource.PFS).vocabulary();
    if (vocabulary == null && encoding != null) {
      throw new MilestoneException("--encoding is for IR2Vec; add --source ir2vec");
    }
    if (vocabulary != null && scope == Scope.CALLGRAPH) {
      throw new MilestoneException(
          "IR2Vec has no rows for the call graph; give --scope module, function or loop");
    }
    Encoding wanted =
        vocabulary == null ? null : Objects.requireNonNullElse(encoding, Encoding.FLOW);
    List<FeatureTable> tables = new ArrayList<>();
    for (Scope each : check ? List.of(Scope.values()) : List.of(scope)) {
      if (vocabulary == null || each != Scope.CALLGRAPH) {
        tables.add(new FeatureTable(each, vocabulary));
      }
    }
    for (Path input : inputs) {
      FileFeatures features = FileFeatures.read(input, wanted);
      tables.forEach(table -> table.add(input, features));
    }
    if (check) {
      check(tables);
    } else {
      FeatureTable table = tables.get(0);
      output.write(
          "the features", files(), out -> table.write(out, format != Format.CSV || json.isOn()));
    }
  }

  /** All that is read, and so must not be overwritten. */
  private List<Path> files() {
    return Stream.concat(inputs.stream(), Stream.ofNullable(source.vocabulary)).toList();
  }

  private void check(List<FeatureTable> tables) {
    List<String> faults = tables.stream().flatMap(table -> table.faults().stream()).toList();
    List<String> lines = new ArrayList<>(faults);
    tables.forEach(table -> lines.add(table.summary()));
    String text =
        json.isOn() ? JsonOption.toJson(Map.of("faults", faults)) : String.join("\n", lines) + "\n";
    output.write("the check", files(), (Writer out) -> out.write(text));
    if (!faults.isEmpty()) {
      throw new MilestoneException(
          faults.size() + " of the features tell nothing in these files; give more varied ones");
    }
  }
}
