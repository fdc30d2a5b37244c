package dev.milestone.cli;

import dev.milestone.core.Installation;
import dev.milestone.core.MilestoneException;
import dev.milestone.inference.Models;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.PackageCache;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.differential.CorpusPrograms;
import dev.milestone.lab.differential.CsmithPrograms;
import dev.milestone.lab.differential.DifferentialCampaign;
import dev.milestone.lab.differential.KernelPrograms;
import dev.milestone.lab.differential.NestPrograms;
import dev.milestone.lab.differential.Outcomes;
import dev.milestone.lab.differential.Source;
import dev.milestone.lab.differential.TorturePrograms;
import dev.milestone.lab.system.Bars;
import dev.milestone.lab.system.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code milestone differential}. */
@Command(
    name = "differential",
    description =
        "Runs programs under the plugin and under random plans, and compares each with stock."
            + " Exits with 1 on any failure.",
    footer = {
      "%nExample:",
      "  milestone differential --pairs 200 --sources csmith --targets x86_64"
    })
final class DifferentialCommand implements Callable<Integer> {
  /** Where programs come from, and each one's share of them. */
  enum Kind {
    CSMITH(6),
    TORTURE(17),
    CORPUS(1),
    NESTS(40),
    KERNELS(5);

    final int share;

    Kind(int share) {
      this.share = share;
    }
  }

  @Option(names = "--pairs", description = "Stop after this many program-and-object pairs.")
  int pairs = 10_000;

  @Option(names = "--seed", description = "Another seed gives other programs and plans.")
  long seed = 1;

  @Option(names = "--first", description = "The number of the first program, to resume or repeat.")
  int first;

  @Option(names = "--programs", description = "Stop after this many programs.")
  int programs = 1_000_000;

  @Option(names = "--plans", description = "The most random plans for one program.")
  int plans = 80;

  @Option(
      names = "--sources",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description =
          "Where the programs come from. Default: csmith,torture,corpus, and with --speed also nests,kernels.")
  List<Kind> sources = List.of();

  @Option(
      names = "--speed",
      description = "Try the actions and the objectives for speed, at -O2 and -O3.")
  boolean speed;

  @Option(
      names = "--projects",
      split = ",",
      paramLabel = "NAME",
      showDefaultValue = Visibility.NEVER,
      description = "These projects of the corpus, instead of all that have a program.")
  List<String> projects = List.of();

  @Option(
      names = "--targets",
      split = ",",
      defaultValue = "x86_64,thumbv7em,aarch64,riscv64",
      description = "The first gets half of the programs, and all of the corpus's.")
  List<Target> targets = List.of();

  @Option(
      names = "--run-limit",
      paramLabel = "SECONDS",
      description = "A program that runs for longer under stock is left out.")
  double limit = 0.5;

  @Option(names = "--threads", description = "Programs at a time.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(names = "--models", description = "A folder of models, instead of the shipped ones.")
  @Nullable Path models;

  @Option(names = "--random-only", description = "Try random plans, but not the plugin's own.")
  boolean randomOnly;

  @Option(names = "--out", description = "The folder for the report and for each finding.")
  Path out = Path.of("differential");

  @Mixin JsonOption json = new JsonOption();

  @Override
  public Integer call() throws IOException {
    if (pairs < 1 || programs < 1 || plans < 1 || threads < 1 || first < 0 || !(limit >= 0.001)) {
      throw new MilestoneException(
          "--pairs, --programs, --plans, --threads and --run-limit must be above 0, and --first 0"
              + " or more");
    }
    if (!targets.stream().allMatch(Target::canRun)) {
      throw new MilestoneException("wasm32 programs cannot be run; leave it out of --targets");
    }
    Path chosen = Installation.modelsOr(models).toAbsolutePath();
    if (!randomOnly) {
      Models.read(chosen); // Damaged models are one error, not a finding for each program.
    }
    Files.createDirectories(out);
    try (Scratch objects = Scratch.create()) {
      DifferentialCampaign campaign =
          new DifferentialCampaign(
              new DifferentialCampaign.Settings(
                  seed,
                  rota(objects.path()),
                  targets,
                  plans,
                  Duration.ofMillis(Math.round(limit * 1000)),
                  randomOnly ? null : chosen,
                  out,
                  speed));
      int next;
      try (ProgressBar progress = Bars.of("pairs", pairs).build()) {
        int end = (int) Math.min(Integer.MAX_VALUE / 2, (long) first + programs);
        next = campaign.run(first, end, pairs, threads, progress::stepTo);
      }
      return report(campaign.outcomes(), next);
    }
  }

  private int report(Outcomes outcomes, int next) throws IOException {
    String report = outcomes + "To go on: --seed %d --first %d\n".formatted(seed, next);
    json.print(outcomes.figures(seed, next), report);
    Files.writeString(
        out.resolve("report-%d-%d.txt".formatted(seed, first)),
        report + "\nPairs with each action:\n" + outcomes.actionCounts());
    if (outcomes.pairs() == 0 && outcomes.failures() == 0) {
      throw new MilestoneException(
          "nothing was tested; allow more --programs, or run ci/install for the tools");
    }
    return outcomes.failures() == 0 ? 0 : 1;
  }

  private List<Source> rota(Path objects) throws IOException {
    List<Source> rota = new ArrayList<>();
    EnumSet<Kind> usual = EnumSet.range(Kind.CSMITH, speed ? Kind.KERNELS : Kind.CORPUS);
    for (Kind kind : sources.isEmpty() ? usual : EnumSet.copyOf(sources)) {
      Source source =
          switch (kind) {
            case CSMITH -> new CsmithPrograms(seed);
            case TORTURE -> TorturePrograms.ofGcc(PackageCache.standard(), seed);
            case CORPUS -> corpusPrograms(objects);
            case NESTS -> new NestPrograms(seed);
            case KERNELS -> KernelPrograms.of(Installation.current(), seed);
          };
      rota.addAll(Collections.nCopies(kind.share, source));
    }
    return rota;
  }

  private Source corpusPrograms(Path objects) {
    Corpus corpus = Corpus.standard();
    return new CorpusPrograms(
        corpus,
        projects.isEmpty()
            ? corpus.projects()
            : projects.stream().distinct().map(corpus::project).toList(),
        targets.get(0),
        seed,
        objects);
  }
}
