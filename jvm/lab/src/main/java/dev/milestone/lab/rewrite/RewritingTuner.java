package dev.milestone.lab.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Quantity;
import dev.milestone.lab.build.Built;
import dev.milestone.lab.build.ProjectCopy;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.run.RunSettings;
import dev.milestone.lab.trials.Result;
import dev.milestone.lab.trials.Rewriting;
import dev.milestone.lab.trials.Rewriting.Gain;
import dev.milestone.lab.trials.Run;
import dev.milestone.lab.trials.Subject;
import dev.milestone.lab.trials.TrialStore;
import dev.milestone.lab.tune.Progress;
import dev.milestone.lab.tune.TuneSettings;
import dev.milestone.lab.tune.Tuner;
import dev.milestone.lab.tune.Yardstick;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Protean's pairing of source rewrites with phase ordering: rewrites compete in a scratch copy, and
 * the best is tuned there. docs/rewriters.md has the method.
 */
public final class RewritingTuner {
  /** A rewrite's build may take so many times as long as the original's, and one call more. */
  private static final int TIMES_ORIGINAL = 10;

  private final TuneSettings settings;
  private final Progress progress;
  private final TrialStore store;
  private final List<String> remarks = new ArrayList<>();

  private RewritingTuner(TuneSettings settings, Progress progress, TrialStore store) {
    this.settings = settings;
    this.progress = progress;
    this.store = store;
  }

  /** The finished run, which is also in the database. */
  public static Run tune(TuneSettings settings, RewriteSettings rewrite, Progress progress)
      throws IOException {
    // A bad database should be refused before any rewrite is paid for.
    TrialStore.open(settings.database()).close();
    progress.stage("copying the project");
    try (ProjectCopy copy = ProjectCopy.of(settings.run().folder(), settings.compiler());
        TrialStore store = TrialStore.open(settings.database())) {
      return new RewritingTuner(settings, progress, store).run(copy, rewrite);
    }
  }

  private Run run(ProjectCopy copy, RewriteSettings rewrite) throws IOException {
    Rewriting fruitless;
    long start = System.nanoTime();
    try (UserBuild original = open(copy)) {
      Duration limit = rewrite.timeout().plusNanos(TIMES_ORIGINAL * (System.nanoTime() - start));
      copy.requireConfined(original);
      Yardstick yardstick;
      try (TrialStore memos = TrialStore.open(copy.beside("survey.db"))) {
        yardstick = new Yardstick(within(copy, settings.goal()), original, memos, progress);
      } catch (MilestoneException fault) {
        throw inCopy(fault);
      }
      // The benchmark and the check have now run too.
      copy.requireConfined(original);
      List<HotFile> files = HotFile.in(copy.folder(), original.definitions(), yardstick.heat());
      if (files.isEmpty()) {
        remarks.add("No source of at most 1 MiB in this folder is hot, so none was offered.");
      }
      Rewriter rewriter =
          new Rewriter(
              rewrite, settings.goal().objective(), settings.run().folder(), copy.beside("input"));
      Contest contest = new Contest(copy, original, limit, yardstick, settings.goal());
      for (HotFile file : files.stream().limit(rewrite.files()).toList()) {
        contest.offer(file, rewriter, progress);
      }
      remarks.addAll(yardstick.remarks());
      if (!contest.originals().isEmpty()) {
        Path patch = Patch.write(copy, contest.originals(), rewrite.patch());
        progress.stage("wrote " + patch + "; building it as stock");
        return tuneRewritten(copy, original.afterEdit(limit), yardstick, contest, patch);
      }
      fruitless = new Rewriting("", yardstick.stock().proven(), null, null, contest.attempts());
    }
    copy.close();
    Run run = Tuner.tune(settings, progress);
    Result result = requireNonNull(run.result());
    return restate(run, run.start(), result.winner(), result.front(), fruitless);
  }

  private UserBuild open(ProjectCopy copy) throws IOException {
    progress.stage("building stock in the copy");
    try {
      return within(copy, settings.goal()).openBuild();
    } catch (MilestoneException fault) {
      throw inCopy(fault);
    }
  }

  private static MilestoneException inCopy(MilestoneException fault) {
    return new MilestoneException(
        "in the scratch copy for --rewriter, which has nothing from above this folder, "
            + fault.getMessage(),
        fault);
  }

  private Run tuneRewritten(
      ProjectCopy copy, UserBuild build, Yardstick yardstick, Contest contest, Path patch)
      throws IOException {
    // The runs that chose the rewrites flatter them.
    Result.Point rewritten = passed(yardstick.measure(build, yardstick.stock()), patch);
    Figures original = yardstick.stock().proven();
    TuneSettings moved = within(copy, rebased(original, rewritten.figures()));
    Run run = Tuner.tune(moved, progress, build, store, Instant.now());
    Result result = requireNonNull(run.result());
    Result.Point total = rewritten;
    if (!result.isStock()) {
      progress.stage("measuring the total against the original");
      if (!(build.install(Path.of(result.winner().file())) instanceof Built.Ready ready)) {
        throw new MilestoneException("with " + patch + ", the build fails under its plan");
      }
      total = passed(yardstick.remeasure(ready.binary(), result.winner().figures()), patch);
    }
    for (Map.Entry<String, String> each : contest.originals().entrySet()) {
      Path file = settings.run().folder().resolve(each.getKey());
      if (!Files.exists(file) || !Files.readString(file, ISO_8859_1).equals(each.getValue())) {
        remarks.add(each.getKey() + " was edited meanwhile; the patch is for its earlier text.");
      }
    }
    List<Result.Point> front = new ArrayList<>();
    for (Result.Point point : result.front()) {
      front.add(delivered(copy, point));
    }
    return restate(
        run,
        atHome(run.start()),
        delivered(copy, result.winner()),
        front,
        new Rewriting(
            patch.toString(),
            original,
            Gain.of(rewritten, original),
            Gain.of(total, original),
            contest.attempts()));
  }

  private static Result.Point passed(Yardstick.Outcome outcome, Path patch) {
    if (outcome instanceof Yardstick.Rejected rejected) {
      throw new MilestoneException(
          "do not apply %s, which passed at first and then failed: %s"
              .formatted(patch, rejected.reason()));
    }
    return ((Yardstick.Measured) outcome).point();
  }

  /** The same limits, for a tuner whose stock is the rewritten program. */
  private Goal rebased(Figures original, Figures rewritten) {
    List<Budget> budgets = new ArrayList<>();
    for (Budget budget : settings.goal().budgets()) {
      Quantity quantity = budget.quantity();
      // Time and energy stay ratios, which a change in the machine's speed does not touch.
      double ratio = Math.floor(1e4 * budget.limit(original) / rewritten.of(quantity)) / 1e4;
      Budget same =
          quantity == Quantity.SIZE || !budget.relative()
              ? new Budget(quantity, budget.limit(original), false)
              : new Budget(quantity, ratio, true);
      budgets.add(same);
      if (budget.relative()) {
        remarks.add("For the patched source, " + same + " stands for " + budget + ".");
      }
    }
    return new Goal(settings.goal().objective(), budgets);
  }

  private TuneSettings within(ProjectCopy copy, Goal goal) throws IOException {
    Path out = copy.placeOf(settings.out());
    Files.createDirectories(requireNonNull(out.getParent()));
    return settings.moved(copy.folder(), copy::relocated, goal, out);
  }

  /** Brings a plan's file out of the copy. */
  private static Result.Point delivered(ProjectCopy copy, Result.Point point) throws IOException {
    Path plan = Path.of(point.file());
    Path file = Files.write(copy.originOf(plan), Files.readAllBytes(plan));
    return new Result.Point(
        point.plan(), file.toString(), point.figures(), point.time(), point.energy());
  }

  /** With the user's own folder and commands, in which the plan is to be replayed. */
  private Run.Start atHome(Run.Start start) {
    Subject copied = start.subject();
    RunSettings run = settings.run();
    return new Run.Start(
        new Subject(
            copied.identity(),
            settings.build(),
            run.runs(),
            Objects.toString(run.check(), ""),
            copied.timeFrom(),
            copied.energySource(),
            Objects.toString(run.energyCommand(), ""),
            Objects.toString(settings.artifact(), ""),
            copied.cpu(),
            run.folder().toString()),
        start.goal(),
        start.search(),
        start.seed(),
        start.time(),
        start.energySource(),
        start.energyMeasured(),
        start.stock());
  }

  private Run restate(
      Run run,
      Run.Start start,
      Result.Point winner,
      List<Result.Point> front,
      Rewriting rewriting) {
    Result result = requireNonNull(run.result());
    remarks.addAll(0, result.remarks());
    return store.restate(
        run.number(),
        start,
        new Result(
            winner,
            result.control(),
            result.unmet(),
            result.functions(),
            front,
            remarks,
            rewriting));
  }
}
