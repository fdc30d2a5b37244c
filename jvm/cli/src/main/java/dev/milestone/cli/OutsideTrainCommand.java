package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.training.inlining.InlinerTraining;
import dev.milestone.training.inlining.LabelledSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code milestone outside train}. */
@Command(
    name = "train",
    description = "Trains the example inliner for size, on what `outside sites` wrote.",
    footer = {"%nExample:", "  milestone outside train sites.csv -o inliner.onnx"})
final class OutsideTrainCommand implements Callable<Integer> {
  @Parameters(paramLabel = "CSV", arity = "1..*", description = "Tables of labelled calls.")
  private List<Path> tables = List.of();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "The model to write.")
  private Path output = Path.of("inliner.onnx");

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same model.")
  private long seed;

  @Option(names = "--steps", paramLabel = "N", description = "Batches to learn from.")
  private int steps = 3000;

  @Option(names = "--twin", description = "Learn nothing but the best threshold on LLVM's cost.")
  private boolean isTwin;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    Installation.current().requireTraining("`milestone outside train`");
    if (steps < 1 || !output.toString().endsWith(".onnx")) {
      throw new MilestoneException(
          "--steps must be 1 or more, and the name after -o must end in .onnx");
    }
    List<LabelledSite> sites = new ArrayList<>();
    for (Path table : tables) {
      sites.addAll(SiteTable.read(table));
    }
    InlinerTraining training = new InlinerTraining(sites);
    InlinerTraining.Trained trained = isTwin ? training.threshold() : training.network(seed, steps);
    Files.write(output, trained.onnx());
    InlinerTraining.Origin origin = trained.origin();
    json.print(
        Map.of("model", output, "provenance", origin),
        "%s: %s; from %d calls in %d files, %d of them measured%n"
            .formatted(
                output, origin.trainer(), origin.calls(), origin.files(), origin.measured()));
    return 0;
  }
}
