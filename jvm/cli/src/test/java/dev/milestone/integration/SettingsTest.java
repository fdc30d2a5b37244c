package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.Step.Verb;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The actions that give one function its own value of one of LLVM's options. */
class SettingsTest extends ActionWorkbench {
  private static final List<Action> SETTINGS = Actions.with(step -> step.verb() == Verb.SET);
  private static final Set<String> CHOSEN = Set.of("table", "crowded", "wide", "counted");

  /** The outliner would let one function's code change another's. */
  private static final String THUMB = " --target=thumbv7em-none-eabi -ffreestanding -mno-outline";

  /** Clang refuses an option that LLVM lacks, or a value that it does not take. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSettingDoesToItsFunctionsWhatTheOptionDoesAndNothingToTheOthers(boolean onThumb)
      throws IOException {
    String flags = "-Oz -ffunction-sections" + (onThumb ? THUMB : "");
    int effective = 0;
    try (Compilation clang = stopped(SHAPES, flags)) {
      build(clang, Plan.STOCK, "stock.o");
      Map<String, String> stock = code("stock.o");
      for (Action setting : SETTINGS) {
        if ((setting.needs() == Action.Needs.ARM) != onThumb) {
          continue;
        }
        String option = setting.steps().get(0).text();
        sh("clang-19 -c $P/machine/shapes.c -o global.o " + flags + " -mllvm -" + option);
        Map<String, String> expected = code("global.o");
        expected.replaceAll((name, code) -> CHOSEN.contains(name) ? code : stock.get(name));
        Map<String, Recipe> recipes = new HashMap<>();
        CHOSEN.forEach(name -> recipes.put(name, Recipe.parse(setting.name())));
        build(clang, new Plan(Recipe.STOCK, recipes), "ours.o");
        Map<String, String> ours = code("ours.o");
        expected.forEach((name, code) -> assertEquals(code, ours.get(name), option));
        effective += expected.equals(stock) ? 0 : 1;
      }
      clang.finish(Plan.STOCK);
    }
    assertSameBytes("stock.o", "planned.o");
    assertTrue(effective >= (onThumb ? 2 : 12), effective + " settings changed any code");
  }

  @Test
  void theUsersOwnValueWinsAndOutlastsThePlan() throws IOException {
    try (Compilation clang = stopped(SHAPES, "-Oz")) {
      assertNotEquals(
          build(clang, Plan.STOCK, "stock.o").bytes(),
          build(clang, everywhere(clang, "order-by-parallelism"), "ours.o").bytes());
    }
    String flags = "-Oz -mllvm -pre-RA-sched=list-burr";
    sh("clang-19 -c $P/machine/shapes.c -o users.o " + flags);
    try (Compilation clang = stopped(SHAPES, flags)) {
      build(clang, everywhere(clang, "order-by-parallelism"), "ours.o");
      clang.finish(Plan.STOCK);
    }
    assertSameBytes("users.o", "ours.o");
    assertSameBytes("users.o", "planned.o");
  }

  @ParameterizedTest
  @ValueSource(strings = {"armv7a-linux-gnueabi -DSTATE=", "armv7a-linux-gnueabi -mthumb"})
  void codeInArmStateKeepsTheShiftedOperandsThatItCannotDoWithout(String target)
      throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("shift.c"),
            """
            #ifndef STATE
            #define STATE __attribute__((target("arm")))
            #endif
            STATE unsigned shift(unsigned a) { return a >> 13; }
            """);
    try (Compilation clang = stopped(source, "-Oz --target=" + target)) {
      build(clang, Plan.STOCK, "stock.o");
      build(clang, only("shift", "no-shifted-operands"), "ours.o");
    }
    assertSameBytes("stock.o", "ours.o");
  }
}
