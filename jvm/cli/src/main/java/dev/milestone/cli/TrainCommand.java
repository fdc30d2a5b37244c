package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.labels.LabelSet;
import dev.milestone.training.HeldOutScore;
import dev.milestone.training.Training;
import dev.milestone.training.TrainingOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code milestone train}. */
@Command(
    name = "train",
    description = {
      "Trains the embedding and the policy on what `milestone explore` measured.",
      "Compile with the result by setting MILESTONE_OPTIONS=models=FOLDER."
    })
final class TrainCommand implements Callable<Integer> {
  @Option(names = "--database", description = "The SQLite file that explore filled.")
  Path database = Path.of("milestone.db");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "Where to write the models.")
  Path output = Path.of("models");

  @Option(names = "--epochs", description = "Passes over the training functions.")
  int epochs = 16;

  @Option(names = "--seed", description = "Seeds the weights, the batches and the episodes.")
  long seed = 1;

  @Override
  public Integer call() throws IOException {
    TrainingOptions options = new TrainingOptions(seed, epochs);
    LabelSet labels = LabelSet.read(database);
    requireWritableOutput();
    Training training;
    try (ProgressBar progress =
        new ProgressBarBuilder().setTaskName("epochs").setInitialMax(epochs).build()) {
      training =
          Training.run(database.toString(), labels.book(), labels.units(), options, progress::step);
    }
    training.write(output);
    print(training.provenance().validation());
    System.out.println("The models are in " + output);
    return 0;
  }

  /** Better found out now than after minutes of training. */
  private void requireWritableOutput() {
    try {
      Files.delete(Files.createTempFile(Files.createDirectories(output), "probe", null));
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot write models to " + output + " (" + failure + "); name a writable folder with -o",
          failure);
    }
  }

  private static void print(List<HeldOutScore> scores) {
    if (scores.isEmpty()) {
      System.out.println("No validation project is labelled, so the models have no score.");
      return;
    }
    System.out.println("Bytes saved on the validation projects, by lookup in the labels:");
    System.out.println(HeldOutScore.HEADING);
    scores.forEach(score -> System.out.println(score.line()));
  }
}
