package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Score;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.differential.RandomPlans;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each program in test-programs/features/ checks itself. The policy may leave so small a program
 * alone, so each also runs under random plans, of which the first has every module action.
 */
class LanguageFeaturesTest extends Workbench {
  private static final int PLANS = 12;

  @ParameterizedTest
  @CsvSource({
    "exceptions.cpp,'',''",
    "coroutines.cpp,-std=c++20,''",
    "addresses.cpp,'',''",
    "gnu_inline.c,'',''",
    "constant_p.c,'',''",
    "noinline.c,'',''",
    "optimised_away.c,'',''",
    "inline_asm.c,'',''",
    "computed_goto.c,'',''",
    "setjmp.c,'',''",
    "atomics.c,'',-pthread",
    "weak.c,'',-x c $P/features/weak_override.c -x none",
    "sections.c,'',''",
    "tail_calls.c,'',''",
    "openmp.c,-fopenmp,-fopenmp"
  })
  void theProgramMeansTheSameUnderAnyPlan(String source, String flags, String linkFlags)
      throws Exception {
    String clang = source.endsWith(".cpp") ? "clang++-19" : "clang-19";
    String run = "clang++-19 -fuse-ld=gold " + linkFlags + " %s -o program; timeout 60 ./program";
    compileBoth(clang + " -Oz $P/features/" + source + " " + flags);
    String expected = sh(run.formatted("stock.o")).output();
    assertEquals(expected, sh(run.formatted("ours.o")).output());

    try (Compilation lab = stopped(PROGRAMS.resolve("features/" + source), "-Oz " + flags)) {
      SizeScorer scorer = new SizeScorer(lab, Options.parse("max-stack=100"));
      Set<ByteBuffer> objects = new HashSet<>(Set.of(ByteBuffer.wrap(lab.lastObject())));
      RandomPlans plans = new RandomPlans(scorer, List.of(), new SplittableRandom(1));
      Plan plan = new Plan(Actions.recipe(Catalogue.moduleActions()), plans.next().functions());
      for (int tried = 0; tried < PLANS; tried++, plan = plans.next()) {
        Score score = scorer.score(plan);
        assertTrue(score.bytes() < Long.MAX_VALUE, plan + " gives no object");
        if (score.objection() == null && objects.add(ByteBuffer.wrap(lab.lastObject()))) {
          Files.write(folder.resolve("planned.o"), lab.lastObject());
          assertEquals(expected, sh(run.formatted("planned.o")).output(), plan.toString());
        }
      }
      assertTrue(objects.size() > 1, "no plan changed the program");
    }
  }

  @Test
  void anOptnoneFunctionKeepsStocksCode() throws Exception {
    try (Compilation lab =
        stopped(PROGRAMS.resolve("features/noinline.c"), "-Oz -ffunction-sections")) {
      lab.finish(
          Actions.everywhere(
              new SizeScorer(lab, Options.parse("")),
              Actions.recipe(Catalogue.moduleActions()),
              Actions.recipe(Catalogue.functionActions())));
    }
    sh("clang-19 -Oz -ffunction-sections -c $P/features/noinline.c -o stock.o");
    String code = "llvm-objdump-19 --disassemble-symbols=untouched,untouched_twin - <";
    assertEquals(sh(code + "stock.o").output(), sh(code + "planned.o").output());
  }

  @ParameterizedTest
  @CsvSource({"-Oz", "-Os"})
  void whatStockInlinesIntoANamedSectionStaysThere(String level) throws IOException {
    String options = modelsProposing(Recipe.parse("no-inline"), Actions.NONE);
    compileBoth(
        "MILESTONE_OPTIONS='%s;max-stack=100' clang-19 %s %s $P/programs/ram_function.c"
            .formatted(options, level, flagsOf(Target.THUMBV7EM)));
    String symbols = "llvm-nm-19 --format=just-symbols ";
    assertEquals("await_flash\nerase\n", sh(symbols + "stock.o").output());
    assertEquals("await_flash\nerase\n", sh(symbols + "ours.o").output());
  }
}
