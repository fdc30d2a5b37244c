package dev.milestone.cli;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.SeedBook;
import dev.milestone.lab.learn.labelling.Explorer;
import dev.milestone.lab.learn.labelling.LabelSettings;
import dev.milestone.lab.learn.labelling.Syllabus;
import dev.milestone.lab.run.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code milestone evolve} that say how much is measured, and how. */
final class MeasureOptions {
  @Option(
      names = "--recipe",
      paramLabel = "RECIPE",
      description = "Measure these in place of the whole book. Repeatable.")
  @Nullable List<String> recipes;

  @Option(
      names = "--per-nest",
      paramLabel = "N",
      description = "Recipes for each generated function that is trained on.")
  int perNest = 8;

  @Option(
      names = "--per-loop",
      paramLabel = "N",
      description =
          "Recipes for nests in each round, for a real program's loop that is trained on.")
  int perLoop = 3;

  @Option(names = "--runs", paramLabel = "N", description = "Runs of each build of a real program.")
  int runs = 8;

  @Option(
      names = "--max-drift",
      paramLabel = "SHARE",
      description =
          "How far a real program's stock may differ from itself in a batch that is kept.")
  double maxDrift = 0.025;

  @Option(
      names = "--hot-bytes",
      paramLabel = "BYTES",
      description = "How much of a program's code each trial compiles again.")
  long hotBytes = 150_000;

  @Option(
      names = "--minutes",
      paramLabel = "M",
      description = "Begin no more batches in a round after so long.")
  @Nullable Double minutes;

  @Option(
      names = "--energy-command",
      paramLabel = "CMD",
      description = "Prints a meter's cumulative reading in joules.")
  @Nullable String energyCommand;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Workloads at a time. More than 1 makes times noisier.")
  int threads = 1;

  void check() {
    if (perNest < 1
        || runs < 1
        || hotBytes < 1
        || threads < 1
        || perLoop < 0
        || (minutes != null && !(minutes > 0))) {
      throw new MilestoneException(
          "--per-nest, --runs, --hot-bytes, --threads and --minutes must be above 0, and --per-loop 0 or more");
    }
    for (Recipe recipe : book()) {
      if (recipe.isStock()
          || recipe.actions().stream()
              .anyMatch(name -> Catalogue.action(name).kind() == Action.Kind.MODULE)) {
        throw new MilestoneException(
            "--recipe '" + recipe + "' is not one for a function; name actions for functions");
      }
    }
  }

  LabelSettings settings(Path database) {
    Duration limit =
        minutes == null
            ? Shell.NO_LIMIT
            : Duration.ofSeconds((long) Math.min(1e9, Math.ceil(minutes * 60)));
    if (!(maxDrift > 0)) {
      throw new MilestoneException("--max-drift must be above 0, such as 0.05 for 5%");
    }
    return new LabelSettings(
        database, threads, runs, maxDrift, hotBytes, energyCommand, limit, System.err::println);
  }

  Syllabus syllabus(int round, Explorer explorer, long seed) {
    return new Syllabus(book(), round, perNest, perLoop, explorer, seed);
  }

  private List<Recipe> book() {
    return recipes == null
        ? SeedBook.all()
        : recipes.stream()
            .map(text -> Recipe.parse(text.replaceAll("\\s+", " ")))
            .distinct()
            .toList();
  }
}
