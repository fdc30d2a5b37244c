package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.milestone.core.host.Attempt;
import dev.milestone.core.measure.Measurement;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.corpus.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The staged search of effort=max. */
class MaxEffortTest extends Workbench {
  @ParameterizedTest
  @EnumSource(names = {"X86_64", "THUMBV7EM"})
  void itBeatsDefaultEffortAndTheProgramStillRuns(Target target) throws IOException {
    String clang = " clang-19 -Oz $CALCULATOR " + flagsOf(target);
    Saving usual = compileBoth(clang);
    Saving max = compileBoth("MILESTONE_OPTIONS='effort=max;iterations=50'" + clang);
    assertTrue(max.bytes() < usual.bytes(), max + " against " + usual);
    assertTrue(max.evaluations() <= 50 + 10, max.toString());
    assertEquals(linkAndRun(target, "stock.o"), linkAndRun(target, "ours.o"));
  }

  @Test
  void theSeedDecidesTheBytesAndTheThreadsDoNot() throws IOException {
    String compile =
        "MILESTONE_OPTIONS='iterations=24;search=both;%s' clang-19 -Oz $WITH -c $CALCULATOR -o %s;";
    sh(
        compile.formatted("threads=1", "one.o")
            + compile.formatted("threads=8", "eight.o")
            + compile.formatted("seed=5", "other.o"));
    assertSameBytes("one.o", "eight.o");
    assertEquals(1, attempt("cmp one.o other.o").status());
  }

  @Test
  void eachScopeStopsAtItsOwnActions() throws IOException {
    assertEquals("", recipes("module"));
    String callGraph = recipes("callgraph");
    assertTrue(callGraph.contains("inline"), callGraph);
    assertEquals(0, count(callGraph, "place-blocks|no-lsr|frame-pointer"), callGraph);
    String function = recipes("function");
    assertTrue(function.contains("place-blocks"), function);
    assertFalse(function.contains("@loop"), function);
    assertTrue(recipes("loop").contains("@loop#"));
  }

  @Test
  void itStopsEarlyOnceTheCodeStopsChanging() throws IOException {
    Files.writeString(folder.resolve("a.c"), "int next(int a) { return a + 1; }\n");
    Saving saving = compileBoth("MILESTONE_OPTIONS='effort=max;iterations=5000' clang-19 -Oz a.c");
    assertTrue(saving.evaluations() < 100, saving.toString());
  }

  @Test
  void onlyAFunctionThatChangedGetsCodeAgain() throws IOException {
    try (Compilation clang = stopped(CALCULATOR, "-Oz -ffunction-sections")) {
      Plan changed = new Plan(Recipe.STOCK, Map.of("main", Recipe.parse("frame-pointer")));
      Measurement exact = measure(clang, changed, false);
      assertEquals(0, measure(clang, Plan.STOCK, true).reused());
      Measurement estimate = measure(clang, changed, true);
      assertEquals(exact.functions().size() - 1, estimate.reused());
      assertTrue(exact.imports().containsAll(estimate.imports()));
      exact
          .functions()
          .forEach(
              (name, function) -> {
                assertEquals(
                    function.codeBytes(), estimate.functions().get(name).codeBytes(), name);
                assertEquals(function.calls(), estimate.functions().get(name).calls(), name);
                assertEquals(function.imports(), estimate.functions().get(name).imports(), name);
              });
    }
  }

  @Test
  void everyActionOfAReleasedBookStillExists() throws IOException {
    String book = Files.readString(PROGRAMS.resolve("released/book-1.json"));
    for (String scope : List.of("function_recipes", "module_recipes")) {
      for (JsonElement recipe :
          JsonParser.parseString(book).getAsJsonObject().getAsJsonArray(scope)) {
        for (String action : Recipe.parse(recipe.getAsString()).actions()) {
          assertEquals(action, Catalogue.action(action).name());
        }
      }
    }
  }

  private static Measurement measure(Compilation clang, Plan plan, boolean reuses) {
    return ((Attempt.Measured) clang.attempt(clang.lower(plan, reuses, false), false))
        .measurement();
  }

  /** The remarks on single functions. */
  private String recipes(String scope) throws IOException {
    String options = "MILESTONE_OPTIONS='effort=max;iterations=40;scope=" + scope + "'";
    return sh(options
            + " clang-19 -Oz $WITH -Rpass=milestone -c $CALCULATOR 2>&1"
            + " | { grep 'remark: [a-z_]*: ' || true; }")
        .output();
  }
}
