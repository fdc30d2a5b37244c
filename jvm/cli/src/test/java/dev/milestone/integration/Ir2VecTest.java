package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.milestone.core.Installation;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.ir2vec.Entities;
import dev.milestone.inference.forecast.FeatureSource;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.inference.forecast.Ir2Score;
import dev.milestone.lab.learn.Dossier;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** IR2Vec in {@code milestone features}, and in IR2Score from its labels to a compile. */
final class Ir2VecTest extends Workbench {
  private static final String MILESTONE = "MILESTONE_POWERCAP=none $DIST/bin/milestone ";
  private static final String FEATURES = MILESTONE + "features a.ll --source ir2vec ";

  /** The caller comes first, and must still hold its callee. */
  private static final String IR =
      """
      define void @caller() { call void @spin()  ret void }
      define void @spin() {
      entry: br label %loop
      loop: %i = phi i32 [0, %entry], [%n, %loop]
        %n = add i32 %i, 1
        br label %loop
      }
      """;

  private static final String TINY =
      """
      phi:[1, 0]
      add:[3, 0]
      br:[0, 1]
      call:[0, 10]
      ret:[0, 0]
      voidTy:[0, 0]
      integerTy:[0, 0]
      constant:[10, 0]
      variable:[0, 0]
      function:[0, 100]
      """;

  @Test
  void theCommandGivesTheVectorsThatTheFormulasDo() throws IOException {
    Files.writeString(folder.resolve("a.ll"), IR);
    Files.writeString(folder.resolve("tiny.txt"), TINY);
    String tiny = FEATURES + "--vocabulary tiny.txt ";
    // The phi and the add count 1.25 times, and each has a constant.
    assertEquals(
        "version,file,function,ir2vec_0,ir2vec_1\n1,a.ll,caller,2,10.4\n1,a.ll,spin,10,2\n",
        sh(tiny).output());
    assertSays(sh(tiny + "--scope loop").output(), "\n1,a.ll,spin,1,10,1\n");
    JsonObject module = row(sh(tiny + "--scope module --encoding symbolic --json").output());
    assertEquals(8, module.get("ir2vec_0").getAsDouble(), 1e-5);
    assertEquals(32, module.get("ir2vec_1").getAsDouble(), 1e-5);
    assertEquals(2 + 300, row(sh(FEATURES + "--json").output()).size());

    Files.writeString(folder.resolve("tiny.txt"), TINY.replace("call:", "invoke:"));
    assertSays(attempt(tiny).errors(), "tiny.txt has no vector for call, which caller in a.ll");
  }

  private static JsonObject row(String json) {
    JsonObject table = JsonParser.parseString(json).getAsJsonObject();
    return table.getAsJsonArray("rows").get(0).getAsJsonObject();
  }

  @Test
  void anIr2ScoreThatWasTrainedOnAUsersVocabularyJudgesACompile() throws IOException {
    Random random = new Random(1);
    Files.write(
        folder.resolve("mine.txt"),
        Entities.NAMES.stream()
            .map(name -> name + ":" + Arrays.toString(random.doubles(5, -1, 1).toArray()))
            .toList());
    Files.writeString(
        Files.createDirectory(folder.resolve("code")).resolve("bytes.c"), EvolveTest.PROGRAM);
    sh(
        (MILESTONE + "evolve --runs 3 --max-drift 10 --programs code --from-scratch --rounds 1")
            + " --epochs 1 --recipe no-loop-vectoriser --source ir2vec --vocabulary mine.txt -o out");
    ForecastModels trained = ForecastModels.read(folder.resolve("out"));
    FeatureSource source = FeatureSource.of(trained);
    assertEquals("ir2vec", trained.setting("ir2score_source"));
    assertEquals(5 + 1, source.functionWidth());

    // Whatever the network says of the shipped policy's recipes, one of these two takes the other
    // side.
    ForecastModels grafted =
        source
            .withIr2Score(
                ForecastModels.read(Installation.current().models()), trained.file(Ir2Score.FILE))
            .withSetting("ir2score_caution", 0);
    for (int trust : new int[] {1, -1}) {
      grafted.withSetting("ir2score_trust", trust).write(folder.resolve("m" + trust));
      String told =
          sh(("MILESTONE_OPTIONS='scorer=ir2score;iterations=2;models=m" + trust + "' clang-19 -O3")
                  + (" $WITH -Rpass=milestone -c $P/kernels/trisolv.c -o o" + trust))
              .errors();
      assertSays(told, "scorer: ir2score");
      assertEquals(0, count(told, "warning"), told);
    }
    assertFalse(Arrays.equals(bytes("o1"), bytes("o-1")));

    String bench = MILESTONE + "bench features --vocabulary mine.txt --models out";
    stripIr2Vec();
    assertSays(attempt(bench).errors(), "--refresh all");
    sh(MILESTONE + "evolve --programs code --refresh all --workloads bytes.c");
    assertSays(sh(bench).output(), "ir2vec less pfs", "spearman", "largest r");
  }

  /** Makes the labels what they were before states held IR2Vec. */
  private void stripIr2Vec() {
    try (SpecimenStore store = SpecimenStore.open(folder.resolve("milestone.db"))) {
      Dossier dossier = store.dossier("user/bytes.c");
      for (Subject subject : dossier.subjects()) {
        for (Dossier.Entry entry : dossier.entries(subject)) {
          Label old = entry.label();
          FunctionState state = old.candidate();
          if (state != null) {
            FunctionState bare =
                new FunctionState(state.features(), state.loops(), state.work(), state.entries());
            Label label = new Label(old.ratios(), old.timeError(), bare, old.cycles());
            dossier.put(new Dossier.Entry(subject, entry.recipe(), entry.round(), label, true));
          }
        }
      }
    }
  }
}
