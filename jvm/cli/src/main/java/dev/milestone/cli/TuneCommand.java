package dev.milestone.cli;

import static java.util.Objects.requireNonNull;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.lab.build.Toolchain;
import dev.milestone.lab.gcc.Switch;
import dev.milestone.lab.gcc.Switches;
import dev.milestone.lab.report.ReportJson;
import dev.milestone.lab.report.Summary;
import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.tune.TuneSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "tune",
    sortOptions = false,
    description = {
      "Finds the best plan for your program, by building and running it.",
      "The build must compile with $CC and $CXX. The winner is left built."
    },
    footer = {
      "%nExamples:",
      "  milestone tune --build make --run ./bench --check ./tests",
      "  milestone tune --build make --run ./bench --objective size --max-energy 2J",
      "  milestone tune --build make --run ./bench --pareto",
      "  milestone tune --build make --run ./bench --compiler gcc",
      "  milestone tune --build make --run ./bench --check ./tests --rewriter ./ask.sh",
      "  milestone tune --build 'cmake -B out && cmake --build out' \\",
      "    --artifact out/firmware.elf --objective size",
      "%nExits with 1 on an error, and with 3 if no plan keeps the budgets."
    })
final class TuneCommand implements Callable<Integer> {
  private static final int MOST_TRIALS = 100_000;
  private static final int USUAL_TRIALS = 100;

  @Option(
      names = "--build",
      required = true,
      paramLabel = "CMD",
      description = "Builds the program.")
  String build = "";

  @Option(
      names = "--compiler",
      paramLabel = "NAME",
      description =
          "clang, or a GCC such as gcc or arm-none-eabi-gcc, whose switches are then tuned for each file.")
  String compiler = Toolchain.CLANG.name();

  @Option(
      names = "--run",
      paramLabel = "CMD",
      showDefaultValue = Visibility.NEVER,
      description = "The benchmark. If repeated, the times add up.")
  List<String> runs = List.of();

  @Option(
      names = "--check",
      paramLabel = "CMD",
      description =
          "Exits with 0 if a build is right. Without it, the benchmark's output must be stock's.")
  @Nullable String check;

  @Option(
      names = "--artifact",
      paramLabel = "FILE",
      description = "The linked image whose size counts, instead of all that the build links.")
  @Nullable Path artifact;

  @Option(
      names = "--objective",
      paramLabel = "GOAL",
      description =
          "speed, size, energy, or mu=0..1 for a blend in which 1 is size. Speed if there is a --run, else size.")
  @Nullable String objective;

  @Option(
      names = "--max-time",
      paramLabel = "BUDGET",
      description = "A ratio to stock, or as in 1.5s.")
  @Nullable String maxTime;

  @Option(
      names = "--max-size",
      paramLabel = "BUDGET",
      description = "A ratio to stock, or as in 64KiB.")
  @Nullable String maxSize;

  @Option(
      names = "--max-energy",
      paramLabel = "BUDGET",
      description = "A ratio to stock, or as in 2J.")
  @Nullable String maxEnergy;

  @Option(
      names = "--pareto",
      description = "Also write a plan for each point of the front over time, size and energy.")
  boolean pareto;

  @Option(
      names = "--trials",
      paramLabel = "N",
      description = "The most candidates to measure: 100, or no limit under --time-limit.")
  @Nullable Integer trials;

  @Option(
      names = "--time-limit",
      paramLabel = "TIME",
      description = "Ends the search, as in 90s, 20m or 2h. The winner is then confirmed.")
  @Nullable String timeLimit;

  @Option(
      names = "--time-from",
      paramLabel = "REGEX",
      description = "Takes the time from the benchmark's output, by the first group.")
  @Nullable Pattern timeFrom;

  @Option(
      names = "--energy-command",
      paramLabel = "CMD",
      description = "Prints your meter's running total, in joules.")
  @Nullable String energyCommand;

  @Option(names = "--out", paramLabel = "FILE", description = "The plan to write.")
  Path out = Path.of("plan.json");

  @Option(
      names = "--database",
      paramLabel = "FILE",
      description = "Keeps every trial, so that a run resumes.")
  Path database = Path.of("milestone.db");

  @Option(names = "--search", description = "guided, or random as a baseline.")
  TuneSettings.Search search = TuneSettings.Search.GUIDED;

  @Option(
      names = "--without",
      split = ",",
      paramLabel = "ACTION",
      showDefaultValue = Visibility.NEVER,
      description =
          "Leave out the actions for speed whose names begin so, such as polly or use-profile.")
  List<String> without = List.of();

  @Mixin RewriterOptions rewriter = new RewriterOptions();

  @Option(names = "--seed", description = "Seeds the search and the order of runs.")
  long seed = 1;

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;

  @Option(names = "--quiet", description = "Show no progress.")
  boolean quiet;

  @Override
  public Integer call() throws IOException {
    TuneSettings settings = settings();
    Run run;
    try (TuneBar bar = new TuneBar(settings.goal(), quiet)) {
      run = rewriter.tune(settings, bar);
    }
    System.out.print(json ? ReportJson.of(run) : Summary.text(run));
    return requireNonNull(run.result()).unmet().isEmpty() ? 0 : ExitStatus.OVER_BUDGET.code;
  }

  private TuneSettings settings() throws IOException {
    List<Budget> budgets = new ArrayList<>();
    Stream.ofNullable(maxTime).forEach(text -> budgets.add(Budget.parse(Quantity.TIME, text)));
    Stream.ofNullable(maxSize).forEach(text -> budgets.add(Budget.parse(Quantity.SIZE, text)));
    Stream.ofNullable(maxEnergy).forEach(text -> budgets.add(Budget.parse(Quantity.ENERGY, text)));
    Objective usual = runs.isEmpty() ? Objective.SIZE : Objective.SPEED;
    Goal goal = new Goal(objective == null ? usual : Objective.parse(objective), budgets);
    if (runs.isEmpty() && (pareto || goal.needs(Quantity.TIME) || goal.needs(Quantity.ENERGY))) {
      throw new MilestoneException(
          "time and energy are measured by running the program; give --run a benchmark");
    }
    if (trials != null && (trials < 1 || trials > MOST_TRIALS)) {
      throw new MilestoneException(
          "bad value '" + trials + "' for --trials; expected 1 to " + MOST_TRIALS);
    }
    without.forEach(this::requireAction);
    checkFiles(!budgets.isEmpty());
    RunSettings run =
        new RunSettings(
            Path.of("").toAbsolutePath(),
            runs,
            check,
            timeFrom,
            energyCommand,
            RunSettings.systemPowercap(),
            pareto || goal.needs(Quantity.ENERGY),
            seed);
    return new TuneSettings(
        new Toolchain(compiler),
        build,
        artifact,
        run,
        goal,
        pareto,
        search,
        trials != null ? trials : timeLimit == null ? USUAL_TRIALS : MOST_TRIALS,
        timeLimit == null ? null : duration("--time-limit", timeLimit),
        without,
        database,
        out.toAbsolutePath());
  }

  private void requireAction(String start) {
    boolean isGcc = new Toolchain(compiler).isGcc();
    Stream<String> names =
        isGcc
            ? Switches.all().stream().map(Switch::name)
            : Stream.concat(
                Stream.of(
                        Catalogue.moduleActions(),
                        Catalogue.functionActions(),
                        ScalarActions.all(),
                        LoopActions.all())
                    .flatMap(List::stream)
                    .map(Action::name),
                Stream.concat(
                    LoopActions.hints().stream(),
                    Stream.of(CountingActions.USE_PROFILE, CountingActions.NO_PROFILE)));
    if (start.isEmpty() || names.noneMatch(name -> name.startsWith(start))) {
      throw new MilestoneException(
          "bad value '%s' for --without; no action's name begins so, and docs/%s.md lists them"
              .formatted(start, isGcc ? "gcc" : "actions"));
    }
  }

  /** Finds now what would lose a file of the user's, or fail only after the search. */
  private void checkFiles(boolean hasBudgets) throws IOException {
    OutputFile.check("--out", out, List.of());
    OutputFile.check("--database", database, List.of());
    List<Path> plans = new ArrayList<>(List.of(out));
    if (hasBudgets) {
      plans.add(TuneSettings.beside(out, "nearest"));
    }
    for (int point = 1; pareto && point <= TuneSettings.FRONT_POINTS; point++) {
      plans.add(TuneSettings.beside(out, String.valueOf(point)));
    }
    for (Path plan : plans) {
      if (OutputFile.isSame(plan, database)) {
        throw new MilestoneException(plan + " is the database; give --out another file");
      }
      OutputFile.checkPlan(plan);
    }
  }

  /** A bare number is in seconds. */
  static Duration duration(String option, String text) {
    var parts = Pattern.compile("(?i)\\s*(\\d+\\.?\\d*)\\s*(s|sec|m|min|h)?\\s*").matcher(text);
    if (!parts.matches() || Double.parseDouble(parts.group(1)) == 0) {
      throw new MilestoneException(
          "bad value '" + text + "' for " + option + "; expected a time as in 90s, 20m or 2h");
    }
    int unit =
        "smh".indexOf(Objects.toString(parts.group(2), "s").toLowerCase(Locale.ROOT).charAt(0));
    return Duration.ofMillis(
        (long) (1000 * Math.min(1e9, Double.parseDouble(parts.group(1)) * Math.pow(60, unit))));
  }
}
