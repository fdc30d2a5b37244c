package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.host.Views;
import dev.milestone.core.options.Options;
import dev.milestone.core.plan.Plan;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.search.Limits;
import dev.milestone.core.search.Unmeasurable;
import dev.milestone.lab.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A function's annotation sets its objective, or leaves it alone. */
class AnnotationsTest extends Workbench {
  private static final String CLANG = "clang-19 -I$P/../include -ffunction-sections ";
  private static final String SIGNAL = CLANG + "$P/annotated/signal.c ";
  private static final String SENSOR = "$P/annotated/measure ";
  private static final String VECTORS = "xmm";

  @Test
  void aFirmwaresHotLoopIsFastAndTheRestIsSmall() throws IOException {
    String small = sh(SENSOR + "-Oz -DFILTER=MILESTONE_SPEED").output();
    long smallRest = figure(small, "bytes") - bytesOf("sensor.o", "filter");
    String fast = sh(SENSOR + "-O3").output();
    String ours = sh(SENSOR + "-Oz -DFILTER=MILESTONE_SPEED $WITH").output();

    assertEquals(figure(small, "checksum"), figure(ours, "checksum"));
    assertTrue(2 * figure(ours, "instructions") < figure(small, "instructions"), ours + small);
    assertTrue(figure(ours, "instructions") < 1.1 * figure(fast, "instructions"), ours + fast);
    assertTrue(figure(ours, "bytes") - bytesOf("sensor.o", "filter") < smallRest, ours + small);
  }

  @Test
  void theStackLimitComesBeforeAnAnnotation() throws IOException {
    String build = SENSOR + "-Oz -DFILTER=MILESTONE_SPEED -fstack-usage";
    String frames = "; sed 's/.*://; s/\\t/ /' sensor.su";
    String stock = sh(build + " >/dev/null" + frames).output();
    var strict =
        sh("MILESTONE_OPTIONS='max-stack=1;effort=fast' " + build + " $WITH >/dev/null" + frames);
    String ours = strict.output();
    long deepest = figure(stock, "run") + figure(stock, "encode") + figure(stock, "checksum");

    assertSays(strict.errors(), "on filter is met only in part", "too much stack", "max-stack=");
    assertTrue(figure(ours, "run") + figure(ours, "filter") <= deepest, ours + stock);
  }

  @Test
  void speedInlinesAndVectorisesWhereTheLevelDoesNot() throws IOException {
    String remarks = compileExactly(SIGNAL + "-Oz -DSCALE=MILESTONE_SPEED");

    assertSays(remarks, "scale: annotated speed", "no prediction", "annotations added");
    assertFalse(code("stock.o", "scale").contains(VECTORS));
    assertSays(code("ours.o", "scale"), VECTORS);
    assertFalse(code("ours.o", "scale").contains("call"));
    assertFalse(code("ours.o", "blur").contains(VECTORS));
    assertRunsAsStock("clang-19");
  }

  @Test
  void aFirmwaresRemarkGivesTheGrowthOfItsStackInAReplayToo() throws IOException {
    String compile =
        (CLANG + "--target=thumbv7em-none-eabi -ffreestanding -Oz -DFILTER=MILESTONE_SPEED $WITH")
            + " -Rpass=milestone -c $P/annotated/sensor.c";
    for (String option : List.of("record", "plan")) {
      String remarks = sh("MILESTONE_OPTIONS='effort=fast;" + option + "=p' " + compile).errors();
      assertEquals(1, count(remarks, "filter: annotated.* up to \\d+.* to a call chain"), remarks);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-Os,-fno-vectorize,loop-vectorize",
    "-Oz,-fno-slp-vectorize,loop-vectorize",
    "-Oz,-fno-unroll-loops,loop-unroll",
    "-Oz,-fno-inline-functions,inline",
    "-Oz,'-DLOOP=\"clang loop vectorize(disable) interleave(disable)\"',loop-vectorize"
  })
  void speedDoesNothingThatAFlagOrAPragmaForbids(String level, String flag, String pass)
      throws IOException {
    write(
        """
        #define WORDS(words) _Pragma(#words)
        #define PRAGMA(words) WORDS(words)
        int mix(int value) { return value * 5 + (value >> 3) * (value & 9) - (value ^ 77) / 8; }
        A("milestone:speed") void all(int *restrict out, const int *in, int count) {
          PRAGMA(LOOP) for (int at = 0; at < count; at++) out[at] = in[at] + 3;
          PRAGMA(LOOP) for (int at = 0; at < 6; at++) out[at] += mix(in[at * count]);
        }
        """);
    String compile =
        "MILESTONE_OPTIONS=effort=fast clang-19 $WITH -c a.c " + level + " -Rpass=" + pass + " ";
    assertSays(sh(compile).errors(), "remark");
    assertEquals("", sh(compile + flag).errors());
  }

  @Test
  void aFunctionWhoseLoopsTheModelsTransformIsNotInlinedWithoutThat() throws IOException {
    String remarks = sh(SIGNAL + "-O2 -fno-vectorize -DMULTIPLY=MILESTONE_SPEED $WITH -c").errors();
    assertEquals("", remarks);
    assertSays(sh("llvm-objdump-19 -dr --disassemble-symbols=main signal.o").output(), "multiply");
  }

  @Test
  void eachFunctionOfAFastFileHasItsOwnGoal() throws IOException {
    String remarks =
        compileExactly(
            (SIGNAL + "-O3 -DBLUR=MILESTONE_SIZE -DREPORT=MILESTONE_STOCK")
                + " -DMULTIPLY=MILESTONE_ENERGY");

    assertSays(remarks, "multiply: annotated energy: ", "predicted");
    assertTrue(2 * bytesOf("ours.o", "blur") < bytesOf("stock.o", "blur"), remarks);
    assertSays(code("ours.o", "scale"), VECTORS);
    assertEquals(code("stock.o", "report"), code("ours.o", "report"));
    assertRunsAsStock("clang-19");
  }

  @Test
  void stockKeepsItsCodeWhileTheOthersAreMarkedAndShrink() throws IOException {
    compileSmaller("MILESTONE_OPTIONS=objective=size " + SIGNAL + "-O2 -DSCALE=MILESTONE_STOCK");

    assertEquals(code("stock.o", "scale"), code("ours.o", "scale"));
    assertTrue(bytesOf("ours.o", "blur") < bytesOf("stock.o", "blur"));
  }

  @Test
  void theLimitsOfTuningKeepPlansFromAStockFunction() throws IOException, Unmeasurable {
    Recipe scalar = Recipe.parse("no-loop-vectoriser");
    String flags = "-O2 -DSCALE=MILESTONE_STOCK -I" + PROGRAMS.resolveSibling("include");
    try (Compilation clang = stopped(PROGRAMS.resolve("annotated/signal.c"), flags)) {
      Limits limits = new Limits(clang, Options.parse(""));
      Limits.Verdict verdict =
          limits.judge(
              new Plan(Recipe.parse("minimise-size"), Map.of("scale", scalar, "blur", scalar)));

      assertEquals(scalar, verdict.plan().recipeOf("blur"));
      assertTrue(verdict.object().bytes() < limits.stock().bytes());
      assertEquals(
          limits.stock().functions().get("scale"), verdict.object().functions().get("scale"));
      // A plan that gets past the fences is still found out.
      Plan unfenced = new Plan(Recipe.STOCK, Map.of("scale", scalar));
      Limits.Probe probe = limits.probe(unfenced, Views.NONE);
      assertFalse(probe == null || probe.isSound());
    }
  }

  @Test
  void templatesMembersAndRegionsTakeGoals() throws IOException {
    String source = "-I$P/../include -Wall -Wno-unused-function -Werror $P/annotated/regions.cpp";
    compileExactly("clang++-19 -Oz -ffunction-sections " + source);

    for (String name : Set.of("_Z5totalIiET_PKS0_i", "_ZNK4Ramp4fillEPii", "_Z7doubledPii")) {
      assertSays(code("ours.o", name), VECTORS);
    }
    // The annotation alone keeps it alive in stock.
    assertSays(sh("llvm-nm-19 stock.o").output(), "twice");
    assertFalse(sh("llvm-nm-19 ours.o").output().contains("twice"));
    assertRunsAsStock("clang++-19");
    sh("g++ -c " + source);
  }

  @Test
  void optAndALinkHonourAnAnnotation() throws IOException {
    String compile = SIGNAL + "-Oz -DSCALE=MILESTONE_SPEED";
    sh(
        ("export MILESTONE_OPTIONS=effort=fast; " + compile + " -o stock;")
            + (compile + " -flto -fuse-ld=lld -Wl,--load-pass-plugin=$PLUGIN -o linked;")
            + (compile + " -Xclang -disable-llvm-passes -emit-llvm -c -o in.bc;")
            + "opt-19 -load-pass-plugin=$PLUGIN -passes=milestone in.bc -o out.bc;"
            + "clang-19 -Oz -Xclang -disable-llvm-passes out.bc -o opted");

    for (String program : Set.of("linked", "opted")) {
      assertSays(code(program, "scale"), VECTORS);
      assertEquals(sh("./stock").output(), sh("./" + program).output());
    }
  }

  @Test
  void aPlanReplaysAGoalButNeverAStaleOne() throws IOException {
    String compile = SIGNAL + "-Oz $WITH -Rpass=milestone -c ";
    String fast = compile + "-DSCALE=MILESTONE_SPEED ";
    sh("MILESTONE_OPTIONS='effort=fast;record=plans' " + fast + "-o recorded.o");
    String replay = "MILESTONE_OPTIONS='effort=fast;plan=plans' ";

    assertSays(sh(replay + fast + "-o replayed.o").errors(), "evaluations: 0");
    assertSameBytes("recorded.o", "replayed.o");
    assertSays(code("replayed.o", "scale"), VECTORS);
    assertSays(sh(replay + compile + "-o edited.o").errors(), "no longer matches scale");
    assertFalse(code("edited.o", "scale").contains(VECTORS));
  }

  @Test
  void speedDoesNotChangeWhatAProgramKnowsToBeConstant() throws IOException {
    Files.writeString(
        folder.resolve("known.c"),
        """
        #include <stdio.h>
        #define SPEED __attribute__((annotate("milestone:speed")))
        int known(int value, const int *more) {
          int sum = 0;
          for (int at = 0; at < value * more[0]; at++) sum += printf("%d ", more[at % 2]);
          return sum * 0 + __builtin_constant_p(value);
        }
        SPEED int ask(const int *more) { return known(3, more); }
        int main(void) { printf("%d\\n", ask((int[]){1, 2})); }
        """);
    compileExactly("clang-19 -Oz known.c");

    assertNotEquals(
        sh("clang-19 -O3 known.c; ./a.out").output(), sh("clang-19 stock.o; ./a.out").output());
    assertRunsAsStock("clang-19");
  }

  @Test
  void aMisspeltOrConflictingAnnotationIsAnErrorThatNamesItsFunction() throws IOException {
    assertSays(refusal("A(\"milestone:sped\") void hot(void) {}"), "'milestone:sped' on hot");
    assertSays(
        refusal("A(\"milestone:speed\") A(\"milestone:stock\") void hot(void) {}"),
        "on hot conflicts with");
    assertSays(refusal("A(\"milestone:size\") int table[9]; void f(void) {}"), "on table");
    assertSays(refusal("void hot(void) { A(\"milestone:speed\") int sum; }"), "field in hot");
    write(
        "A(\" Milestone : Objective = SPEED \") A(\"milestone:mu=0\") A(\"x\") void hot(void) {}");
    assertSays(sh("clang-19 -Oz $WITH -Rpass=milestone -c a.c").errors(), "hot: annotated speed");
  }

  private String refusal(String source) throws IOException {
    write(source);
    var result = attempt("clang-19 -Oz $WITH -c a.c");
    assertEquals(1, result.status(), result.errors());
    return result.errors();
  }

  private void write(String source) throws IOException {
    Files.writeString(
        folder.resolve("a.c"), "#define A(text) __attribute__((annotate(text)))\n" + source);
  }

  /** Compiles to stock.o and ours.o, whose sizes the remarks must give. Returns the remarks. */
  private String compileExactly(String command) throws IOException {
    sh(command + " -Rpass=milestone -c -o stock.o");
    String remarks = sh(command + " -Rpass=milestone $WITH -c -o ours.o").errors();
    String sizes = sh("llvm-size-19 ours.o stock.o | awk 'NR > 1 { print $6, $1 + $2 }'").output();
    assertEquals(0, count(remarks, "warning: milestone"), remarks);
    assertSays(
        remarks,
        " measured " + figure(sizes, "ours.o") + " bytes, stock " + figure(sizes, "stock.o"));
    return remarks;
  }

  private String code(String file, String function) throws IOException {
    String listing = sh("llvm-objdump-19 --disassemble-symbols=" + function + " " + file).output();
    assertSays(listing, "<" + function + ">:");
    return listing.substring(listing.indexOf("<" + function + ">:"));
  }

  private long bytesOf(String object, String function) throws IOException {
    return figure(
        sh("llvm-nm-19 -S -td " + object + " | awk '{ print $4, $2 + 0 }'").output(), function);
  }

  private static long figure(String text, String name) {
    Matcher figure = Pattern.compile("\\b" + name + " (\\d+)").matcher(text);
    assertTrue(figure.find(), name + " in " + text);
    return Long.parseLong(figure.group(1));
  }
}
