package dev.milestone.training.ir2vec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.ir2vec.Entities;
import dev.milestone.core.ir2vec.SeedVocabulary;
import dev.milestone.core.ir2vec.VocabularyFile;
import dev.milestone.lab.corpus.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VocabularyTrainingTest {
  private static final String SUM =
      "double sum(double *a, int n) { double s = 0; while (n--) s += a[n] * a[n]; return s; }\n";

  @TempDir Path folder;

  @Test
  void itLearnsFromTheTrainSplitAloneAndBeatsTheFrequencies() throws IOException {
    Files.writeString(folder.resolve("train.c"), SUM);
    Files.writeString(folder.resolve("validation.c"), SUM + "int f(int a) { return a % 7; }\n");
    Files.writeString(folder.resolve("test.c"), "#error never read\n");
    String project =
        """
        {"name": "X", "split": "X", "language": "c", "license": "MIT", "origin": {"folder": "."},
         "sources": ["X.c"], "targets": ["x86_64"]}
        """;
    List<String> projects =
        List.of("train", "validation", "test").stream()
            .map(split -> project.replace("X", split))
            .toList();
    Path manifest = folder.resolve("manifest.json");
    Files.writeString(manifest, "{\"version\": 1, \"projects\": " + projects + "}");

    VocabularyTraining training = train(manifest, 1, "one.json");
    List<LinkScore> scores = training.scores();
    assertTrue(
        scores.get(1).meanReciprocalRank() > scores.get(0).meanReciprocalRank() + 0.1,
        training::text);
    assertTrue(training.unseen().contains("srem") && !training.unseen().contains("load"));
    SeedVocabulary vocabulary = VocabularyFile.read(folder.resolve("one.json"));
    assertArrayEquals(new float[300], vocabulary.vectors().get(Entities.named("srem")));

    train(manifest, 1, "again.json");
    assertEquals(-1, Files.mismatch(folder.resolve("one.json"), folder.resolve("again.json")));
    assertNotEquals(new TransE(3, 1).vector(0)[0], new TransE(3, 2).vector(0)[0]);
  }

  private VocabularyTraining train(Path manifest, long seed, String file) throws IOException {
    return VocabularyTraining.run(
        Corpus.open(manifest), 500, seed, folder.resolve(file), line -> {});
  }
}
