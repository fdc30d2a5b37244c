package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.milestone.core.goal.Objective;
import dev.milestone.core.measure.StackAllowance;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Anchor;
import dev.milestone.core.recording.PlanFile;
import dev.milestone.lab.gcc.GccCompile;
import dev.milestone.lab.gcc.GccFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code milestone-cc} does with a plan for GCC. */
class GccReplayTest extends Workbench {
  private static final String CC = "MILESTONE_OPTIONS=plan=$PWD/plan.json $DIST/bin/milestone-cc ";
  private static final String COMPILE = CC + "-O3 -g -c mix.c";

  private byte[] measured = {};

  @BeforeEach
  void writePlan() throws IOException {
    sh("cp $P/builds/ledger/{mix.c,report.c,ledger.h} .");
    GccFile file =
        new GccFile(
            GccCompile.ofDriver(List.of("gcc", "-O3", "-g", "-c", "mix.c"), folder.toRealPath()));
    Recipe recipe = Recipe.parse("-Oz -fno-caller-saves");
    GccCompile.Product product = file.attempt(recipe, StackAllowance.HOSTED).orElseThrow();
    measured = file.object(recipe, product);
    Anchor anchor = new Anchor(folder.toFile());
    new PlanFile(
            List.of(file.entry(anchor, Objective.SIZE, recipe, product.measurement().bytes())),
            true,
            false,
            "gcc")
        .write(folder.resolve("plan.json").toFile());
  }

  @Test
  void eachSourceOfOneCommandGetsItsOwnSwitches() throws IOException {
    sh("echo '-O3 -g -I. -Wall' >flags; gcc @flags -c report.c -o stock.o");
    assertEquals("", sh(CC + "@flags -pipe -c mix.c report.c").errors());
    assertArrayEquals(measured, bytes("mix.o"));
    assertSameBytes("stock.o", "report.o");
  }

  @Test
  void aStaleEntryIsMeasuredAndUsedOnlyIfItIsNoLarger() throws IOException {
    assertSays(
        sh("sed -i 's/\"gcc [0-9.]* /\"gcc 10.1.0 /; s/\"seal\": \"/&0/' plan.json; " + COMPILE)
            .errors(),
        "was tuned with gcc 10.1.0",
        "are used");
    assertArrayEquals(measured, bytes("mix.o"));

    sh("gcc -O3 -g -c mix.c -o stock.o; sed -i 's/-Oz/-funroll-all-loops/' plan.json");
    assertSays(sh(COMPILE).errors(), "compiled as stock");
    assertSameBytes("stock.o", "mix.o");
  }

  @Test
  void anEditedSourceAndOtherFlagsDrawWarnings() throws IOException {
    assertSays(sh("echo 'int more;' >>mix.c; " + COMPILE + " -Werror").errors(), "has changed");
    assertSays(
        sh("gcc -O3 -g -fPIC -c mix.c -o stock.o; " + COMPILE + " -fPIC").errors(), "other flags");
    assertSameBytes("stock.o", "mix.o");
  }

  @Test
  void aSwitchOutsideTheCatalogueIsRefused() throws IOException {
    assertSays(
        sh("sed -i 's/-Oz/-ffast-math/' plan.json; ! " + COMPILE).errors(),
        "'-ffast-math', which is not one of Milestone's");
    assertSays(
        sh("sed -i 's/-ffast-math/@flags/' plan.json; ! " + COMPILE + " && test ! -e mix.o")
            .errors(),
        "unknown action '@flags'");
  }

  @Test
  void thePluginSaysThatThePlanIsForGcc() throws IOException {
    assertSays(
        sh("! MILESTONE_OPTIONS=plan=plan.json clang-19 $WITH -Oz -c mix.c").errors(),
        "was tuned for GCC");
  }

  @Test
  void ccacheServesNoObjectOfAnotherPlan() throws IOException {
    String cached =
        "CCACHE_DIR=$PWD/cache MILESTONE_OPTIONS=plan=$PWD/plan.json ccache $DIST/bin/milestone-cc"
            + " -O3 -g -c mix.c";
    sh("touch -d '1 hour ago' mix.c ledger.h; " + cached);
    assertArrayEquals(measured, bytes("mix.o"));
    sh("sed -i 's/mix.c/other.c/' plan.json; " + cached);
    assertFalse(Arrays.equals(measured, bytes("mix.o")));
  }
}
