package dev.milestone.cli;

import dev.milestone.lab.subsequences.Subsequence;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone subsequences}. */
@Command(
    name = "subsequences",
    description =
        "Clusters the passes of a stock pipeline, and prints each cluster as a pipeline for"
            + " `opt -passes`. The defaults give the subsequences of preset=protean.",
    footer = {"%nExample:", "  milestone subsequences --level Oz --clusters 4"})
final class SubsequencesCommand implements Callable<Integer> {
  /** The levels that optimise, as opt spells them. */
  enum Level {
    O1,
    O2,
    O3,
    Os,
    Oz
  }

  @Option(names = "--clusters", paramLabel = "N", description = "How many subsequences to make.")
  int clusters = 5;

  @Option(
      names = "--level",
      paramLabel = "LEVEL",
      description = "The stock pipeline: ${COMPLETION-CANDIDATES}.")
  Level level = Level.O3;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    Map<String, Subsequence> named = new TreeMap<>();
    StringBuilder text = new StringBuilder();
    for (Subsequence subsequence : Subsequence.find(level.name(), clusters)) {
      String letter = Character.toString('A' + named.size());
      named.put(letter, subsequence);
      text.append(letter + ": " + String.join(" ", subsequence.passes()) + "\n");
      text.append("   " + subsequence.pipeline() + "\n");
    }
    json.print(Map.of("subsequences", named), text.toString());
    return 0;
  }
}
