package dev.milestone.lab.labels;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.host.CandidateFault;
import dev.milestone.core.options.Options;
import dev.milestone.core.search.Baseline;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.inference.Models;
import dev.milestone.inference.Policy;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * What one clang process is to do with a unit. A task knows nothing of the database, so it can run
 * on any machine, and any number of times.
 */
sealed interface LabelTask extends Serializable {
  /** The level that units are preprocessed and compiled at. */
  String LEVEL = "-Oz";

  void runIn(Compilation clang, Consumer<Observation> observer) throws Unmeasurable;

  /** Starts a unit's command, which lacks {@code -O} and {@code -o}, and runs in it. */
  default void run(String unit, List<String> command, Consumer<Observation> observer)
      throws IOException {
    List<String> whole = new ArrayList<>(command);
    whole.addAll(List.of(LEVEL, "-o", "/dev/null"));
    try (Compilation clang = Compilation.start(whole)) {
      runIn(clang, observer);
    } catch (Unmeasurable | CandidateFault failure) {
      throw new MilestoneException(
          "stock cannot compile " + unit + ": " + failure.getMessage(), failure);
    }
  }

  /** Measures stock, and then each plan. It ends at a fault, which spoils the process. */
  record Measure(List<UniformPlan> plans) implements LabelTask {
    @Override
    public void runIn(Compilation clang, Consumer<Observation> observer) throws Unmeasurable {
      SizeScorer scorer = new SizeScorer(clang, Options.parse(""));
      Baseline baseline = scorer.baseline();
      observer.accept(
          new Observation.Stock(
              scorer.stock().bytes(),
              baseline.functionBytes(),
              baseline.graph().toBytes(),
              baseline.facts(),
              clang.bitcode()));
      for (UniformPlan plan : plans) {
        try {
          Score score = scorer.score(plan.forUnit(scorer));
          observer.accept(
              new Observation.Label(plan, score.bytes(), score.objection(), score.functionBytes()));
        } catch (CandidateFault fault) {
          int[] rejected = new int[baseline.functionBytes().length];
          Arrays.fill(rejected, Scoreboard.REJECTED);
          observer.accept(
              new Observation.Label(plan, Long.MAX_VALUE, "it " + fault.getMessage(), rejected));
          return;
        }
      }
    }
  }

  /** Runs the search of effort=max, seeded by the models. */
  record Search(Models models, int evaluations) implements LabelTask {
    @Override
    public void runIn(Compilation clang, Consumer<Observation> observer) throws Unmeasurable {
      Options options = Options.parse("effort=max;scope=function;iterations=" + evaluations);
      SizeScorer scorer = new SizeScorer(clang, options);
      try (Policy policy = Policy.of(models)) {
        Score best = policy.search(scorer, options);
        observer.accept(new Observation.Found(Finds.in(best, scorer.baseline()), null));
      } catch (CandidateFault fault) {
        // The search would meet it again on every resume, so the unit counts as finding nothing.
        observer.accept(
            new Observation.Found(Finds.in(scorer.start(), scorer.baseline()), fault.getMessage()));
      }
    }
  }
}
