package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The program measures its own stack. Inlining makes it smaller, and its stack twice as deep. */
class StackTest extends Workbench {
  @ParameterizedTest
  @CsvSource({
    "THUMBV7EM,'',false",
    "THUMBV7EM,max-stack=1.5,false",
    "THUMBV7EM,max-stack=3,true",
    "X86_64,'',false",
    "X86_64,max-stack=3,true"
  })
  void inliningThatDeepensTheStackIsTakenOnlyIfTheLimitAllows(
      Target target, String limit, boolean taken) throws IOException {
    String options = limit + ";" + modelsProposing(Actions.inliningMost(), Actions.NONE);
    Saving saving =
        compileBoth(
            "MILESTONE_OPTIONS='%s' clang-19 -Oz $P/programs/deep_stack.c %s"
                .formatted(options, flagsOf(target)));
    int stock = Integer.parseInt(linkAndRun(target, "stock.o").strip());
    int ours = Integer.parseInt(linkAndRun(target, "ours.o").strip());
    assertEquals(taken, saving.bytes() < saving.stock(), saving.toString());
    assertTrue(
        taken ? ours > 1.5 * stock && ours <= 3 * stock : ours <= stock,
        ours + " against " + stock);
  }

  @ParameterizedTest
  @CsvSource({
    "mutual_recursion.c,X86_64,no-inline,recurses with more stack",
    "weak_hook.c,THUMBV7EM,inline-60,chain from with_hook"
  })
  void growthBeyondWhatTheObjectShowsIsRefused(
      String source, Target target, String recipe, String objection) throws Exception {
    try (Compilation clang =
        stopped(PROGRAMS.resolve("programs/" + source), "-Oz " + flagsOf(target))) {
      SizeScorer scorer = new SizeScorer(clang, Options.parse(""));
      Score score = scorer.score(Actions.everywhere(scorer, Actions.NONE, Recipe.parse(recipe)));
      assertSays(String.valueOf(score.objection()), objection);
    }
  }
}
