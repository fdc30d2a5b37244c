package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.Models;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.labels.Campaign;
import dev.milestone.lab.labels.LabelArchive;
import dev.milestone.lab.labels.LabelStore;
import dev.milestone.lab.labels.Labeller;
import dev.milestone.lab.labels.TaskRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone explore}. */
@Command(
    name = "explore",
    description = {
      "Tries plans on the corpus and stores what they measured, for `milestone train`.",
      "Run it again after a kill and it resumes. It never touches the test projects."
    },
    footer = {"%nExample:", "  milestone explore --targets x86_64 --database labels.db"})
final class ExploreCommand implements Callable<Integer> {
  @Option(names = "--database", paramLabel = "FILE", description = "The SQLite file to fill.")
  Path database = Path.of("milestone.db");

  @Mixin CorpusOption manifest = new CorpusOption();

  @Option(
      names = "--targets",
      paramLabel = "TARGET",
      split = ",",
      defaultValue = "x86_64,thumbv7em,aarch64,riscv64,wasm32",
      description = "The targets, the most important first.")
  List<Target> targets = List.of();

  @Option(
      names = "--main-targets",
      paramLabel = "N",
      description = "How many targets share the book, and have all their units labelled.")
  int mainTargets = 2;

  @Option(
      names = "--search-evaluations",
      paramLabel = "N",
      description = "What the search of effort=max takes on each unit that is bred on; 0 for none.")
  int searchEvaluations = 60;

  @Option(names = "--models", paramLabel = "DIR", description = "The models that seed the search.")
  @Nullable Path models;

  @Option(
      names = "--generations",
      paramLabel = "N",
      description = "Rounds of breeding after the single actions.")
  int generations = 3;

  @Option(
      names = "--children",
      paramLabel = "N",
      description = "New recipes per generation and target.")
  int children = 12;

  @Option(
      names = "--book-size",
      paramLabel = "N",
      description = "How many function recipes the book holds.")
  int bookSize = 24;

  @Option(
      names = "--keep-book",
      description = "Breed nothing, and only label the book that the database holds.")
  boolean keepsBook;

  @Option(
      names = "--sample-bytes",
      paramLabel = "BYTES",
      description = "Object bytes to breed on, for each main target.")
  long sampleBytes = 220_000;

  @Option(
      names = "--cross-bytes",
      paramLabel = "BYTES",
      description = "Object bytes to label for each other target.")
  long crossBytes = 300_000;

  @Option(names = "--threads", paramLabel = "N", description = "Compiles at a time.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--import",
      paramLabel = "FILE",
      description = "Labels to start from, if the database is new.")
  @Nullable Path imported;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Where to write the labels, without IR or graphs.")
  @Nullable Path exported;

  @Mixin JsonOption json = new JsonOption();

  private record Result(Path database, long measurements, int functionRecipes, int moduleRecipes) {}

  /** Gives the runner for so many threads. A cluster puts its own here. */
  IntFunction<TaskRunner> runners = TaskRunner::new;

  @Override
  public Integer call() throws IOException {
    if (generations < 0
        || searchEvaluations < 0
        || mainTargets < 1
        || children < 1
        || bookSize < 1
        || threads < 1) {
      throw new MilestoneException(
          "--generations and --search-evaluations must be 0 or more, and --main-targets,"
              + " --children, --book-size and --threads 1 or more");
    }
    OutputFile.checkExport(exported, database);
    Corpus corpus = manifest.open();
    Map<Target, List<Unit>> units = new LinkedHashMap<>();
    for (Target target : targets) {
      if (!corpus.projects(Split.TRAIN, target).isEmpty()) {
        units.put(
            target,
            Stream.of(Split.TRAIN, Split.VALIDATION)
                .flatMap(split -> corpus.units(split, target).stream())
                .toList());
      }
    }
    if (units.isEmpty()) {
      throw new MilestoneException(
          "the corpus has no train project for " + targets + "; name other --targets");
    }
    Models seeds = Models.read(Installation.modelsOr(models));
    if (imported != null && Files.notExists(database)) {
      LabelArchive.unpack(imported, database);
    }
    try (LabelStore store = LabelStore.openOrCreate(database)) {
      if (keepsBook && store.book().functionRecipes().isEmpty()) {
        throw new MilestoneException(database + " holds no book yet; leave out --keep-book");
      }
      Labeller labeller = new Labeller(store, runners.apply(threads));
      Campaign.Settings settings =
          new Campaign.Settings(
              mainTargets,
              searchEvaluations,
              generations,
              children,
              bookSize,
              keepsBook,
              sampleBytes,
              crossBytes);
      RecipeBook book = new Campaign(store, labeller, seeds, settings).run(units);
      int functions = book.functionRecipes().size();
      int modules = book.moduleRecipes().size();
      json.print(
          new Result(database, labeller.measured(), functions, modules),
          "%d new measurements; %s holds a book of %d function recipes and %d module recipes%n"
              .formatted(labeller.measured(), database, functions, modules));
      if (exported != null) {
        LabelArchive.write(store, exported);
      }
    }
    return 0;
  }
}
