package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.system.Subprocess.Result;
import dev.milestone.training.evolve.Course;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EvolveTest extends Workbench {
  /** Other tests run beside these, and no batch may be lost to that. */
  private static final String EVOLVE =
      "MILESTONE_POWERCAP=none $DIST/bin/milestone evolve --runs 3 --max-drift 10";

  private static final Recipe SCALAR = Recipe.parse("no-loop-vectoriser no-late-unrolling");
  private static final Recipe IDLE = Recipe.parse("no-jump-tables");
  private static final String BOOK = " --recipe '" + SCALAR + "' --recipe " + IDLE;

  /** Both kernels are many times slower without the vectoriser. */
  static final String PROGRAM =
      """
      int printf(const char *, ...);
      unsigned char a[4096], b[4096];
      __attribute__((noinline)) void add(void) { for (int i = 0; i < 4096; i++) a[i] += b[i] + 1; }
      __attribute__((noinline)) void mix(void) { for (int i = 0; i < 4096; i++) b[i] ^= a[i] >> 1; }
      int main(void) {
        for (int i = 0; i < 12000; i++) add();
        for (int i = 0; i < 12000; i++) mix(), a[i & 4095]++;
        printf("%d\\n", a[7] + b[9]);
      }
      """;

  @BeforeEach
  void writeProgram() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("my code")).resolve("bytes.c"), PROGRAM);
  }

  @Test
  void aUsersFolderEvolvesModelsThatWork() throws IOException {
    String evolve = EVOLVE + " --programs 'my code' --from-scratch --epochs 2 -o out" + BOOK;
    assertSays(
        sh(evolve + " --rounds 1 --export labels.gz").output(),
        "round 1:",
        "core-hours",
        "energy is modelled");
    assertEquals("bytes.c\n", sh("ls -A 'my code'").output());

    List<Specimen> specimens = hot("milestone.db");
    assertEquals(
        Set.of(Split.TRAIN, Split.VALIDATION),
        specimens.stream().map(Specimen::split).collect(Collectors.toSet()));
    Specimen add = named(specimens, "add");
    Label slow = Objects.requireNonNull(add.labels().get(SCALAR));
    assertTrue(
        slow.ratios().seconds() > 2 && slow.ratios().joules() > 2 && slow.ratios().bytes() < 1,
        slow.toString());
    assertNotNull(slow.candidate());
    assertEquals(new Label(new Figures(1, 1, 1), 0, null, 1), add.labels().get(IDLE));

    Course course = VersionedJson.read(folder.resolve("out/rounds.json"), Course.class);
    assertTrue(course.rounds().get(0).replaced());
    assertSays(Files.readString(folder.resolve("out/rounds.svg")), "Gain on validation by round");
    sh(
        "for level in -O3 -Oz; do MILESTONE_OPTIONS=models=out clang-19 $level $WITH -c 'my code/bytes.c' 2>>said; done");
    assertEquals("", Files.readString(folder.resolve("said")));

    byte[] before = bytes("out/forecast/manifest.json");
    assertEquals(0, count(sh(evolve + " --rounds 2").output(), "round 1: \\d+ new labels"));
    List<Course.Round> rounds =
        VersionedJson.read(folder.resolve("out/rounds.json"), Course.class).rounds();
    assertEquals(course.rounds(), rounds.subList(0, 1));
    Course.Round second = rounds.get(1);
    assertEquals(rounds.get(0).gain(), second.incumbentGain());
    assertEquals(second.challengerGain() > second.incumbentGain(), second.replaced());
    assertEquals(!second.replaced(), Arrays.equals(before, bytes("out/forecast/manifest.json")));

    // The program now fails if it is run, which an import must not do.
    sh(
        "echo '__attribute__((constructor)) static void stop(void) { __builtin_trap(); }' >>'my code/bytes.c'");
    sh(EVOLVE + " --programs 'my code' --import labels.gz --database other.db");
    Specimen restored = named(hot("other.db"), "add");
    Label again = Objects.requireNonNull(restored.labels().get(SCALAR));
    assertEquals(slow.ratios(), again.ratios());
    assertEquals(slow.candidate().work(), Objects.requireNonNull(again.candidate()).work());
    assertEquals(add.situation().stock().work(), restored.situation().stock().work());
  }

  @Test
  void compileCommandsAreLabelledWithAMeterAndTheBuildIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("my code/other.c"), "int other(int a) { return a / 7; }\n");
    Files.writeString(
        folder.resolve("compile_commands.json"),
        """
        [{"directory": "my code", "file": "bytes.c", "command": "gcc -O2 -MD -MF a.d -o a.o -c bytes.c"},
         {"directory": "my code", "file": "other.c", "arguments": ["cc", "-c", "other.c"]}]
        """);
    String evolve =
        EVOLVE
            + " --measure-only --from-scratch --compile-commands compile_commands.json --run './app 1'"
            + " --energy-command 'date +%s.%N' --recipe '"
            + SCALAR
            + "'";
    assertSays(sh(evolve).output(), "energy is measured by --energy-command");
    assertEquals("bytes.c\nother.c\n", sh("ls -A 'my code'").output());
    Label label = Objects.requireNonNull(named(hot("milestone.db"), "mix").labels().get(SCALAR));
    assertTrue(label.ratios().seconds() > 2 && label.ratios().joules() > 0, label.toString());
    assertSays(sh(evolve).output(), ": 0 new labels");
  }

  @Test
  void aBuildThatPrintsSomethingElseIsAFailureAndNeverALabel() throws IOException {
    Files.writeString(
        folder.resolve("my code/bytes.c"),
        PROGRAM.replace("a[7] + b[9]", "(int)((char *)mix - (char *)add)"));
    Result result =
        attempt(
            EVOLVE
                + " --measure-only --from-scratch --programs 'my code' --recipe '"
                + SCALAR
                + "'");
    assertEquals(1, result.status());
    assertSays(result.errors(), "FAILURE", "user/bytes.c");
    assertSays(
        sh("cat milestone.db.failures/*/{report.txt,bytes.c}").output(),
        "add: " + SCALAR,
        "where stock first printed",
        "void mix");
    assertEquals(List.of(), hot("milestone.db"));
  }

  @Test
  void testWorkloadsAreRefused() throws IOException {
    assertSays(
        attempt(EVOLVE + " --measure-only --kinds kernel --workloads gemm").errors(),
        "no train or validation workload named gemm");
  }

  private List<Specimen> hot(String database) {
    try (SpecimenStore store = SpecimenStore.open(folder.resolve(database))) {
      return store.read(Split.TRAIN, Split.VALIDATION).stream()
          .filter(one -> one.share() > 0)
          .toList();
    }
  }

  private static Specimen named(List<Specimen> specimens, String name) {
    return specimens.stream()
        .filter(one -> one.situation().name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
