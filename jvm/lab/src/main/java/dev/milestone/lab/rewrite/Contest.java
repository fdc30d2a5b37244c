package dev.milestone.lab.rewrite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Budget;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Goal;
import dev.milestone.core.goal.Objective;
import dev.milestone.lab.build.ProjectCopy;
import dev.milestone.lab.build.UserBuild;
import dev.milestone.lab.trials.Rewriting.Attempt;
import dev.milestone.lab.tune.Progress;
import dev.milestone.lab.tune.Yardstick;
import dev.milestone.lab.tune.Yardstick.Measured;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Tries each rewrite against the best sources so far, and leaves those in the copy. */
final class Contest {
  private final ProjectCopy copy;
  private final UserBuild original;
  private final Duration buildLimit;
  private final Yardstick yardstick;
  private final Goal goal;
  private final List<Attempt> attempts = new ArrayList<>();
  private final Map<String, String> originals = new TreeMap<>();
  private Measured best;

  Contest(
      ProjectCopy copy, UserBuild original, Duration buildLimit, Yardstick yardstick, Goal goal) {
    this.copy = copy;
    this.original = original;
    this.buildLimit = buildLimit;
    this.yardstick = yardstick;
    this.goal = goal;
    best = yardstick.stock();
  }

  List<Attempt> attempts() {
    return attempts;
  }

  /** The first text of each file in which a rewrite won, by its name. */
  Map<String, String> originals() {
    return originals;
  }

  void offer(HotFile file, Rewriter rewriter, Progress progress) throws IOException {
    Path place = copy.folder().resolve(file.name());
    String text = Files.readString(place, ISO_8859_1);
    Set<String> tried = new HashSet<>();
    String failure = "";
    for (int number = 1; number <= rewriter.settings().attempts(); number++) {
      progress.stage("rewriting " + file.name() + ", attempt " + number);
      try {
        String rewrite = rewriter.ask(file, text, number, failure, attempts.isEmpty());
        if (rewrite.replaceAll("\\s", "").equals(text.replaceAll("\\s", ""))) {
          throw new Refusal(
              rewrite.equals(text) ? "it changes nothing" : "it changes only whitespace");
        }
        if (!tried.add(rewrite)) {
          throw new Refusal("it repeats an earlier attempt");
        }
        best = judge(build(place, rewrite));
        originals.putIfAbsent(file.name(), text);
        text = rewrite;
        failure = "";
      } catch (Refusal refusal) {
        failure = String.valueOf(refusal.getMessage()).replace(copy.folder() + "/", "");
        copy.write(place, text);
      }
      attempts.add(new Attempt(file.name(), number, failure.isEmpty() ? null : failure));
    }
  }

  private UserBuild build(Path place, String rewrite) throws IOException {
    copy.write(place, rewrite);
    UserBuild build;
    try {
      build = original.afterEdit(buildLimit);
    } catch (MilestoneException fault) {
      throw new Refusal("it does not build: " + fault.getMessage());
    }
    copy.requireConfined(build);
    if (!build.definitions().containsKey(place)) {
      throw new MilestoneException(
          "the build did not compile the rewritten %s, or wrote over it; make its object depend on it, or let --build clean first"
              .formatted(copy.originOf(place)));
    }
    return build;
  }

  private Measured judge(UserBuild build) throws IOException {
    if (build.stock().digest().equals(best.binary().digest())) {
      throw new Refusal("it compiles to the same program");
    }
    Yardstick.Outcome outcome = yardstick.measure(build, best);
    if (outcome instanceof Yardstick.Rejected rejected) {
      throw new Refusal(rejected.reason());
    }
    Measured measured = (Measured) outcome;
    Figures stock = yardstick.stock().proven();
    Figures rival = best.point().figures();
    for (Budget budget : goal.budgets()) {
      // A budget that stock misses too is left for the plan to meet.
      if (budget.excess(measured.proven(), stock) > budget.excess(rival, stock)) {
        throw new Refusal("it breaks the budget " + budget);
      }
    }
    if (goal.compare(measured.proven(), rival, stock) >= 0) {
      Objective objective = goal.objective();
      throw new Refusal(
          String.format(
              Locale.ROOT,
              "it is not clearly %s: %.3fx of the best so far",
              objective.equals(Objective.SPEED)
                  ? "faster"
                  : objective.isSize() ? "smaller" : "better",
              objective.cost(measured.point().figures(), stock) / objective.cost(rival, stock)));
    }
    return measured;
  }
}
