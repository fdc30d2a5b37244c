package dev.milestone.integration;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.inference.Models;
import dev.milestone.lab.bench.FixedBooks;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.corpus.ObjectSize;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.labels.LabelArchive;
import dev.milestone.lab.labels.LabelSet;
import dev.milestone.lab.labels.LabelStore;
import dev.milestone.lab.learn.Specimen;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.workloads.ProgramsFolder;
import dev.milestone.lab.learn.workloads.Workload;
import dev.milestone.lab.report.ReportJson;
import dev.milestone.lab.speed.Workloads;
import dev.milestone.lab.trials.TrialStore;
import dev.milestone.training.evolve.Course;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens what earlier releases wrote. If one of these fails, mend the reader and not the sample. */
class ReleasedFormatsTest extends Workbench {
  static final Path RELEASED = PROGRAMS.resolve("released");

  private Path database(String name) throws IOException {
    sh("zcat $P/released/" + name + ".db.gz >a.db");
    return folder.resolve("a.db");
  }

  @ParameterizedTest
  @CsvSource({
    "plan-1, -Oz, 294",
    "plan-2, -O3, 4206",
    "plan-2-tuned, -O3, 4206",
    "plan-3, -O3, 380"
  })
  void aPlanReplaysToTheBytesThatItMeasured(String plan, String level, long bytes)
      throws IOException {
    sh("cp $P/released/sample.c .; cp $P/released/" + plan + ".json plan.json");
    // Without models, no search could come to the same bytes by chance.
    String options = "MILESTONE_OPTIONS='plan=plan.json;models=none' ";
    assertEquals("", sh(options + "clang-19 $WITH -c sample.c " + level).errors());
    assertEquals(bytes, ObjectSize.of(folder.resolve("sample.o")).total());
    assertEquals("10112.000000\n", sh("clang-19 sample.o; ./a.out").output());
  }

  /** Annotations are settled anew by each release, so the bytes may differ from the recorded. */
  @ParameterizedTest
  @CsvSource({
    "plan-4-annotated, '', -Oz, 'evaluations: 1; decisions: 0', scale",
    "plan-4-outside, '', -O2, replayed, clamp",
    "plan-4-outside, inliner=inliner-1.onnx;scorer=scorer-1.onnx, -O2, replayed, clamp"
  })
  void aPlanOfAnnotationsOrOfOutsideModelsReplays(
      String plan, String models, String level, String noSearch, String notInlined)
      throws IOException {
    sh("cp $P/released/{annotated/*,*.onnx} .; cp $P/released/" + plan + ".json plan.json");
    String options = "MILESTONE_OPTIONS='plan=plan.json;" + models + "' ";
    String remarks =
        sh(options + "clang-19 $WITH -Rpass=milestone -c annotated.c " + level).errors();
    assertSays(remarks, noSearch);
    assertEquals(0, count(remarks, "warning"));
    assertSays(sh("llvm-nm-19 annotated.o").output(), notInlined);
    assertEquals("82 -66\n", sh("clang-19 annotated.o; ./a.out").output());

    // An earlier release must refuse it by its version, and not call it damaged.
    File file = folder.resolve("plan.json").toFile();
    PlanReader.read(file, null).write(file);
    assertSays(Files.readString(file.toPath()), "\"version\": 4");
  }

  @Test
  void aPlanForGccReplaysToTheBytesThatItMeasured() throws IOException {
    sh("cp $P/released/{sample.c,plan-4-gcc.json} .");
    String options = "MILESTONE_OPTIONS=plan=$PWD/plan-4-gcc.json ";
    assertEquals("", sh(options + "$DIST/bin/milestone-cc -O2 -c sample.c").errors());
    assertEquals(313, ObjectSize.of(folder.resolve("sample.o")).total());
    assertEquals("10112.000000\n", sh("gcc sample.o; ./a.out").output());
  }

  @Test
  void outsideModelsAreStillGivenTheirColumns() throws IOException {
    sh("cp $P/released/{annotated/*,*.onnx} .");
    String options = "MILESTONE_OPTIONS='inliner=inliner-1.onnx;scorer=scorer-1.onnx;effort=fast' ";
    assertSays(
        sh(options + "clang-19 -O2 $WITH -Rpass=milestone -c annotated.c").errors(),
        "scorer: scorer-1.onnx",
        "against LLVM: no-inline@clamp#1 no-inline@clamp#2");
  }

  @Test
  void aVocabularyGivesTheEmbeddingsThatItGaveThen() throws IOException {
    sh("cp $P/released/vocabulary-1.json v.json; clang-19 -O1 -emit-llvm -c $P/released/sample.c");
    assertSays(
        sh("$DIST/bin/milestone features sample.bc --source ir2vec --vocabulary v.json").output(),
        "gram,1.8423903,-0.8934198");
  }

  @Test
  void theModelsStillChooseForSizeAndForSpeed() throws IOException {
    sh("mkdir m; tar -C m -xzf $P/released/models-1.tar.gz");
    String compile = "MILESTONE_OPTIONS=models=m clang-19 $P/released/sample.c ";
    compileSmaller(compile + "-Oz");
    assertSays(
        sh(compile + "-O3 $WITH -Rpass=milestone -c").errors(),
        "gram: polly",
        "predicted time 0.2");
    Models models = Models.read(folder.resolve("m"));
    assertEquals(
        24,
        FixedBooks.read(folder.resolve("m"), models.book()).of("x86_64").functionRecipes().size());
  }

  @ParameterizedTest
  @CsvSource({"labels-1", "labels-2"})
  void anArchiveOfLabelsIsImportedWithItsBook(String name) throws IOException {
    LabelArchive.unpack(RELEASED.resolve(name + ".db.gz"), folder.resolve("a.db"));
    try (LabelStore store = LabelStore.open(folder.resolve("a.db"))) {
      assertEquals(3, store.book().functionRecipes().size());
    }
  }

  @Test
  void labelsOfSizeComeBackWithTheirGraphs() throws IOException {
    LabelSet labels = LabelSet.read(database("labels-2"));
    assertEquals(366, labels.units().get(0).stockTotal());
    assertEquals(2, labels.units().get(0).stockBytes().length);
  }

  @Test
  void labelsOfTimeComeBackWithTheirStates() throws IOException {
    try (SpecimenStore store = SpecimenStore.open(database("specimens-4"))) {
      List<Specimen> specimens = store.read(Split.TRAIN);
      var label = requireNonNull(specimens.get(0).labels().get(Recipe.parse("polly")));
      assertEquals(0.326, label.ratios().seconds(), 0.001);
      assertNotNull(label.candidate());
      assertEquals(2, store.wholes(Split.TRAIN).size());
    }
  }

  @Test
  void aTuningRunGivesEveryFieldOfTheReportThatItGaveThen() throws IOException {
    try (TrialStore store = TrialStore.openToRead(database("report-3"))) {
      JsonObject then =
          JsonParser.parseString(Files.readString(RELEASED.resolve("report-1.json")))
              .getAsJsonObject();
      then.getAsJsonObject("result").remove("replay"); // It names the tree that prints it.
      assertKeeps(then, JsonParser.parseString(ReportJson.of(store.run(1))), "$");
    }
  }

  /** Keys may be added. */
  private static void assertKeeps(JsonElement then, JsonElement now, String place) {
    assertNotNull(now, place);
    if (then instanceof JsonObject object) {
      object
          .asMap()
          .forEach(
              (key, value) ->
                  assertKeeps(value, now.getAsJsonObject().get(key), place + "." + key));
    } else if (then.isJsonArray()) {
      assertEquals(then.getAsJsonArray().size(), now.getAsJsonArray().size(), place);
      for (int i = 0; i < then.getAsJsonArray().size(); i++) {
        assertKeeps(
            then.getAsJsonArray().get(i), now.getAsJsonArray().get(i), place + "[" + i + "]");
      }
    } else {
      assertEquals(then, now, place);
    }
  }

  @Test
  void theBenchmarksPrintTheirEarlierResults() throws IOException {
    assertSays(
        sh("$DIST/bin/milestone bench report $P/released/bench-size-1.json --json").output(),
        "\"mean\": 0.92076");
    sh("mkdir -p speed/fir; cp $P/released/bench-speed-1.json speed/fir/result.json");
    assertSays(
        sh("$DIST/bin/milestone bench speed --report --folder speed").output(), "| fir ", " 0.90");
    assertEquals(
        List.of(true, true, false),
        VersionedJson.read(RELEASED.resolve("rounds-1.json"), Course.class).rounds().stream()
            .map(Course.Round::replaced)
            .toList());
  }

  @Test
  void theListsThatUsersWriteAreRead() throws IOException {
    List<Unit> units =
        Corpus.open(RELEASED.resolve("corpus-1.json")).units(Split.TRAIN, Target.THUMBV7EM);
    assertEquals(1, units.size());
    assertTrue(units.get(0).command().contains("-DNO_FILES"));
    sh(
        "cp $P/released/sample.c .; for name in programs kernels; do cp $P/released/$name-1.json $name.json; done");
    assertEquals(
        List.of("user/sample"), ProgramsFolder.read(folder).stream().map(Workload::name).toList());
    assertEquals(
        1,
        Workloads.of(Installation.current(), folder)
            .select(List.of("sample"), List.of(), List.of())
            .size());
  }
}
