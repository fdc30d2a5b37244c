package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.api.Candidate;
import dev.milestone.api.Environment;
import dev.milestone.api.Program;
import dev.milestone.api.Transition;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.llvm.features.FileFeatures;
import dev.milestone.llvm.ir.CdfgBuilder;
import dev.milestone.llvm.ir.IrModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The Java API, used as docs/api.md says. */
class ApiTest extends Workbench {
  private static final Path DEEP_STACK = PROGRAMS.resolve("programs/deep_stack.c");
  private static final String EMIT = "clang-19 -Oz -Xclang -disable-llvm-passes -emit-llvm ";

  @Test
  void theExamplesRunAsTheManualShowsThem() throws IOException {
    StringBuilder script = new StringBuilder("cp $CALCULATOR a.c; PATH=$DIST/bin:$PATH\n");
    Pattern.compile("(?s)```sh\n(.*?)```")
        .matcher(Files.readString(PROGRAMS.resolveSibling("docs/api.md")))
        .results()
        .forEach(block -> script.append(block.group(1)));

    String output = sh(script.toString()).output();

    assertSays(
        output, "built-in search: ", "after climbing: ", ": reward 0.", "steps a CPU second");
    assertSameBytes("best.o", "a.o");
    sh("clang-19 -Oz -c a.ll -o stock.o; mv a.o ours.o");
    assertTrue(sizeOf("ours.o") < sizeOf("stock.o"));
    assertRunsAsStock("clang-19");
  }

  @Test
  void theBuiltInSearchMeetsAnAnnotationAndItsPlanReplays() throws IOException {
    Path source = PROGRAMS.resolve("annotated/signal.c");
    String include = "-I" + PROGRAMS.resolveSibling("include");
    try (Program program =
        Program.open(source, List.of("-Oz", include, "-DSCALE=MILESTONE_SPEED"), "effort=fast")) {
      Candidate chosen = program.search();
      assertTrue(chosen.bytes() > program.stock().bytes());
      chosen.writePlan(folder.resolve("plan.json"));
      String replay =
          "MILESTONE_OPTIONS=plan=plan.json clang-19 $WITH -Oz -I$P/../include"
              + " -DSCALE=MILESTONE_SPEED -c $P/annotated/signal.c";
      assertEquals("", sh(replay).errors());
      assertArrayEquals(chosen.object(), bytes("signal.o"));
    }
    List<String> misspelt = List.of(include, "-DSCALE=MILESTONE_GOAL(\"sped\")");
    assertFails(() -> Program.open(source, misspelt, "").close(), "'milestone:sped' on scale");
  }

  @Test
  void bitcodeHasTheGraphAndFeaturesThatTheCommandsGive() throws IOException {
    sh(EMIT + "-c $CALCULATOR -o a.bc; clang-19 -Oz -c a.bc -o stock.o");
    Path file = folder.resolve("a.bc");
    try (Program program = Program.open(file);
        IrModule module = IrModule.read(file)) {
      assertArrayEquals(CdfgBuilder.build(module).toBytes(), program.graph().toBytes());
      var features = program.features();
      for (FileFeatures.Function function : FileFeatures.read(file, null).functions()) {
        assertArrayEquals(function.state().features(), features.get(function.name()).features());
      }
      assertTrue(program.stock().graph().nodes() < program.graph().nodes());
      assertArrayEquals(bytes("stock.o"), program.stock().object());
      assertEquals(sizeOf("stock.o"), program.stock().bytes());
    }
  }

  @Test
  void anEpisodesRewardsAddUpToWhatItsPlanSavesInClang() throws IOException {
    Candidate end;
    double total = 0;
    try (Program program = Program.open(CALCULATOR)) {
      Environment environment = program.environment(3);
      for (String action : List.of("reassign-registers", "place-blocks", "merge-functions")) {
        assertFalse(environment.isDone());
        total += environment.step(action).reward();
      }
      assertFails(() -> environment.step("gvn"), "3 steps", "reset()");
      end = environment.state();

      Environment fork = environment.fork();
      assertEquals(Recipe.STOCK, fork.undo().plan().module());
      assertSame(end, environment.state());
      assertArrayEquals(end.object(), fork.step("merge-functions").observation().object());
      assertEquals(Plan.STOCK, fork.reset().plan());
      assertFails(fork::undo, "no step");
    }
    end.writePlan(folder.resolve("plan.json"));

    String compile = "clang-19 -Oz -c $CALCULATOR -o ";
    sh(compile + "stock.o");
    assertEquals("", sh("MILESTONE_OPTIONS=plan=plan.json " + compile + "ours.o $WITH").errors());
    assertArrayEquals(bytes("ours.o"), end.object());
    assertTrue(total > 0);
    assertEquals(1 - (double) sizeOf("ours.o") / (double) sizeOf("stock.o"), total, 1e-9);
    assertRunsAsStock("clang-19");
  }

  @Test
  void whatBreaksALimitIsRefusedOnEveryWayToAnObject() {
    Plan deep;
    try (Program lenient = Program.open(DEEP_STACK, List.of(), "max-stack=3")) {
      deep = lenient.plus(Plan.STOCK, "poll", "inline@send");
      assertTrue(lenient.search((last, best) -> Optional.of(deep), 1).bytes() < stockOf(lenient));
    }
    try (Program program = Program.open(DEEP_STACK)) {
      Transition step = program.environment("poll", 1).step("inline@send");
      assertSays(step.refusal().orElseThrow(), "stack");
      assertEquals(new Transition(program.stock(), 0, true, step.refusal()), step);

      List<Candidate> seen = new ArrayList<>();
      Candidate found =
          program.search(
              (last, best) -> {
                seen.add(last);
                return seen.size() == 1 ? Optional.of(deep) : Optional.empty();
              },
              9);
      assertSame(program.stock(), found);
      assertEquals(2, seen.size());

      Candidate refused = seen.get(1);
      assertTrue(refused.bytes() < stockOf(program));
      assertFails(refused::object, "turned down", "stack");
      assertFails(() -> refused.writeObject(folder.resolve("a.o")), "turned down");
      assertFails(() -> refused.writePlan(folder.resolve("plan.json")), "turned down");
      assertFails(() -> program.environment(1).reset(refused), "turned down");
    }
  }

  @Test
  void namesAreCheckedAndFencedFunctionsKeepStocksCode() throws IOException {
    Path source = source("void raw(void) { __asm__(\"nop\"); } int twice(int x) { return 2 * x; }");
    try (Program program = Program.open(source)) {
      assertEquals(List.of("twice"), program.functions());
      assertEquals(
          Optional.of("raw may not take gvn"), program.environment("raw", 1).step("gvn").refusal());
      Candidate fenced = program.score(new Plan(Recipe.STOCK, Map.of("raw", Recipe.parse("gvn"))));
      assertEquals(Plan.STOCK, fenced.plan());
      assertEquals(List.of("raw may not take gvn"), fenced.warnings());

      Plan first = program.plus(Plan.STOCK, "inline-15");
      assertEquals(Recipe.parse("inline-60"), program.plus(first, "inline-60").recipeOf("twice"));
      program
          .actions()
          .forEach(name -> assertNotEquals(Plan.STOCK, program.plus(Plan.STOCK, name)));

      assertFails(() -> program.environment(1).step("gvm"), "no action 'gvm'", "actions()");
      assertFails(() -> program.environment(1).step("count-work"), "needs a run");
      assertFails(() -> program.environment("thrice", 1), "no function 'thrice'");
      assertFails(() -> program.plus(Plan.STOCK, "twice", "merge-functions"), "whole module");

      Candidate larger = program.score(program.plus(Plan.STOCK, "frame-pointer"));
      assertFails(() -> larger.writePlan(folder.resolve("plan.json")), "objective=size");
      assertFails(() -> larger.writeObject(source), "source");
      assertFails(() -> program.stock().writePlan(source), "a.c");
      assertSays(Files.readString(source), "twice");
    }
  }

  @Test
  void aCompilerThatDiesCostsOneStepAndClosingLeavesNothing() throws IOException {
    Path source = source("int twice(int x) { return 2 * x; }");
    Program program = Program.open(source);
    Environment environment = program.environment(9);

    killCompilerOf(source);
    assertSays(environment.step("gvn").refusal().orElseThrow(), "ended with status");
    assertEquals(Optional.empty(), environment.step("gvn").refusal());

    killCompilerOf(source);
    source("int twice(int x) { return 3 * x; }");
    assertTrue(environment.step("sccp").refusal().isPresent());
    assertFails(() -> environment.step("sccp"), "a.c has changed");

    source("int twice(int x) { return 2 * x; }");
    assertEquals(Optional.empty(), environment.step("sccp").refusal());
    program.close();
    program.close();
    assertEquals(List.of(), compilersOf(source));
    assertEquals("a.c\n", sh("ls -A").output());
    assertFails(program::graph, "a.c is closed");
    assertFails(program::search, "a.c is closed");
    assertFails(() -> environment.step("adce"), "a.c is closed");
  }

  @Test
  void timeIsPredictedOnlyWhereTheModelsCanJudge() throws IOException {
    Path kernel = PROGRAMS.resolve("kernels/syrk.c");
    try (Program program = Program.open(kernel, "-O3")) {
      assertEquals(Optional.of(new Forecast(1, 0)), program.stock().predictedTime());
      Candidate jammed = program.score(program.plus(Plan.STOCK, "syrk", "polly-jam-4"));
      assertEquals(Recipe.parse("polly polly-jam-4"), jammed.plan().recipeOf("syrk"));
      Forecast time = jammed.predictedTime().orElseThrow();
      assertTrue(time.ratio() != 1 && time.error() > 0, time.toString());
      Plan late = program.plus(Plan.STOCK, "syrk", "no-lsr");
      assertEquals(Optional.empty(), program.score(late).predictedTime());

      jammed.writePlan(folder.resolve("plan.json"));
      sh("MILESTONE_OPTIONS=plan=plan.json clang-19 -O3 $WITH -c $P/kernels/syrk.c -o ours.o");
      assertArrayEquals(bytes("ours.o"), jammed.object());
    }
    try (Program program = Program.open(DEEP_STACK, "-Os")) {
      assertEquals(Optional.empty(), program.stock().predictedTime());
    }
  }

  @Test
  void whatCannotBeOpenedIsNamedWithTheWayOut() throws IOException {
    Path source = source("int twice(int x) { return 2 * x; }");
    sh(
        """
        clang-19 -emit-llvm -S a.c -o optnone.ll
        clang-19 -Oz -emit-llvm -S --target=thumbv7em-none-eabi a.c -o thumb.ll
        echo 'define oops' >typo.ll
        echo 'define i32 @f() { %a = add i32 %b, 1  %b = add i32 %a, 1  ret i32 %b }' >cycle.ll""");

    assertFails(() -> Program.open(folder.resolve("none.ll")), "none.ll is not a file");
    assertFails(() -> Program.open(folder.resolve("typo.ll")), "typo.ll:1:8", "valid LLVM 19 IR");
    assertFails(() -> Program.open(folder.resolve("cycle.ll")), "does not dominate");
    assertFails(() -> Program.open(folder.resolve("thumb.ll")), "another target", "--target=");
    assertFails(() -> Program.open(folder.resolve("optnone.ll")), "-disable-llvm-passes");
    assertEquals(List.of(), compilersOf(folder.resolve("optnone.ll")));
    assertFails(() -> Program.open(source, "-O0"), "-O1 or above");
    assertFails(() -> Program.open(source, "-MD"), "-MD", "leave it out");
    assertFails(() -> Program.open(source, List.of(), "record=plans"), "writePlan");
  }

  private Path source(String text) throws IOException {
    return Files.writeString(folder.resolve("a.c"), text);
  }

  private long sizeOf(String object) throws IOException {
    return ObjectSize.of(List.of(folder.resolve(object))).get(0).total();
  }

  private static long stockOf(Program program) {
    return program.stock().bytes();
  }

  /** The source lies in this test's own folder, so no other test's compiler names it. */
  private static List<ProcessHandle> compilersOf(Path source) {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains(source.toString()))
        .toList();
  }

  private static void killCompilerOf(Path source) {
    ProcessHandle compiler = compilersOf(source).get(0);
    compiler.destroyForcibly();
    compiler.onExit().join();
  }

  private static void assertFails(Executable call, String... parts) {
    assertSays(assertThrows(MilestoneException.class, call).getMessage(), parts);
  }
}
