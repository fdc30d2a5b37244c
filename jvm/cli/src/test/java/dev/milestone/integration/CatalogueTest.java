package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.host.Attempt;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Step;
import dev.milestone.core.plan.Step.Point;
import dev.milestone.core.plan.Step.Verb;
import dev.milestone.core.plan.Subsequences;
import dev.milestone.core.search.SizeScorer;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.differential.RandomPlans;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The catalogue's actions, and the engine that measures them, inside the real clang. */
class CatalogueTest extends Workbench {
  private static final Path LOOPS = PROGRAMS.resolve("programs/loops.c");

  @ParameterizedTest
  @ValueSource(strings = {"-Oz", "-Os -g", "-O3", "-Oz -fno-builtin -fdata-sections"})
  void theEmptyPlanGivesStocksObjectByteForByte(String flags) throws IOException {
    try (Compilation clang = stopped(CALCULATOR, flags + " -ffile-compilation-dir=.")) {
      clang.attempt(clang.lower(Plan.STOCK), false);
      byte[] scored = clang.lastObject();
      clang.finish(Plan.STOCK);
      sh("clang-19 -ffile-compilation-dir=. -c $CALCULATOR -o stock.o " + flags);
      assertArrayEquals(bytes("stock.o"), scored);
      assertSameBytes("stock.o", "planned.o");
    }
  }

  @ParameterizedTest
  @EnumSource
  void theObjectScoredForARandomPlanIsTheObjectEmitted(Target target) throws Exception {
    try (Compilation clang = stopped(CALCULATOR, "-Oz " + flagsOf(target))) {
      SizeScorer scorer = new SizeScorer(clang, Options.parse(""));
      ByteBuffer stock = ByteBuffer.wrap(clang.lastObject());
      Plan plan =
          new RandomPlans(scorer, List.of(), new SplittableRandom(target.name().hashCode())).next();
      long size = scorer.score(plan).bytes();
      byte[] scored = clang.lastObject();
      clang.finish(plan);
      assertNotEquals(stock, ByteBuffer.wrap(scored));
      assertArrayEquals(scored, bytes("planned.o"));
      assertEquals(size, ObjectSize.of(folder.resolve("planned.o")).total());
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyActionAloneAndAllTogetherGiveAnObject(Target target) throws Exception {
    try (Compilation clang = stopped(LOOPS, "-Oz " + flagsOf(target))) {
      SizeScorer scorer = new SizeScorer(clang, Options.parse(""));
      for (Action action : Catalogue.moduleActions()) {
        assertValid(clang, Actions.everywhere(scorer, Recipe.parse(action.name()), Actions.NONE));
      }
      for (Action action : Subsequences.actions()) {
        assertValid(clang, Actions.everywhere(scorer, Recipe.parse(action.name()), Actions.NONE));
      }
      for (Action action : Catalogue.functionActions()) {
        assertValid(clang, Actions.everywhere(scorer, Actions.NONE, Recipe.parse(action.name())));
      }
      assertValid(
          clang,
          Actions.everywhere(
              scorer,
              Actions.recipe(Catalogue.moduleActions()),
              Actions.recipe(Catalogue.functionActions())));
    }
  }

  @Test
  void everyActionThatSkipsAnIrPassReallySkipsIt() throws IOException {
    List<Action> skips = Actions.with(step -> isSkip(step) && step.point() != Point.CODEGEN);
    StringBuilder source = new StringBuilder();
    Map<String, Recipe> recipes = new HashMap<>();
    for (Action action : skips) {
      String name = "f" + recipes.size();
      source.append("void " + name + "(volatile int *p) { while (*p) p[1] = p[2]; }\n");
      recipes.put(name, Recipe.parse(action.name()));
    }
    Path file = Files.writeString(folder.resolve("many.c"), source);
    try (Compilation clang = stopped(file, "-Os -Xclang -fdebug-pass-manager")) {
      clang.finish(new Plan(Actions.NONE, recipes));
      for (int index = 0; index < skips.size(); index++) {
        for (Step step : skips.get(index).steps()) {
          String line = "Skipping pass: " + step.text() + " on .*\\bf" + index + "\\b";
          assertTrue(
              !isSkip(step)
                  || step.point() == Point.CODEGEN
                  || count(clang.diagnostics(), line) > 0,
              skips.get(index) + " skips nothing");
        }
      }
    }
  }

  @Test
  void everySkippedCodegenPassIsOptionalOnSomeTarget() throws IOException {
    StringBuilder optional = new StringBuilder();
    for (Target target : Target.values()) {
      String command = "clang-19 -Oz -c $P/programs/loops.c -mllvm -opt-bisect-limit=-1 ";
      optional.append(sh(command + flagsOf(target)).errors());
    }
    for (Action action : Catalogue.functionActions()) {
      for (Step step : action.steps()) {
        if (isSkip(step) && step.point() == Point.CODEGEN) {
          assertTrue(optional.indexOf(") " + step.text() + " on ") >= 0, action + " skips nothing");
        }
      }
    }
  }

  private static boolean isSkip(Step step) {
    return step.verb() == Verb.SKIP;
  }

  private static void assertValid(Compilation clang, Plan plan) {
    assertNotEquals(Plan.STOCK, plan);
    Attempt attempt = clang.attempt(clang.lower(plan), false);
    assertInstanceOf(Attempt.Measured.class, attempt, plan + ": " + attempt);
  }

  /** GVN would split one function's edges while it works on another. */
  @Test
  void noActionSwitchesPartialRedundancyElimination() {
    assertEquals(List.of(), Actions.with(step -> step.text().startsWith("enable-pre=")));
  }

  @Test
  void loopFusionStaysOutWhileItMiscompiles() throws IOException {
    sh("clang-19 -Oz -S -emit-llvm $P/withdrawn/loop_fusion.c -o a.ll; clang-19 a.ll; ./a.out");
    sh("opt-19 -passes=loop-simplify,loop-fusion a.ll -o a.bc; clang-19 a.bc");
    assertEquals(1, attempt("./a.out").status());
    assertEquals(List.of(), Actions.with(step -> step.text().contains("loop-fusion")));
  }
}
