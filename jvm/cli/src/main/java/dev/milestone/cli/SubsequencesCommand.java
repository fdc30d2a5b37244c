package dev.milestone.cli;

import dev.milestone.lab.subsequences.Subsequence;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code milestone subsequences}. */
@Command(
    name = "subsequences",
    description =
        "Clusters the passes of a stock pipeline, and prints each cluster as a pipeline for"
            + " `opt -passes`. The defaults give the subsequences of preset=protean.")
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

  @Override
  public Integer call() throws IOException {
    char letter = 'A';
    for (Subsequence subsequence : Subsequence.find(level.name(), clusters)) {
      System.out.println(letter++ + ": " + String.join(" ", subsequence.passes()));
      System.out.println("   " + subsequence.pipeline());
    }
    return 0;
  }
}
