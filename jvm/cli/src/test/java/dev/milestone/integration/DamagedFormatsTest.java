package dev.milestone.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.ir2vec.VocabularyFile;
import dev.milestone.core.outside.Role;
import dev.milestone.core.recording.PlanReader;
import dev.milestone.inference.Models;
import dev.milestone.inference.OutsideModel;
import dev.milestone.inference.forecast.ForecastModels;
import dev.milestone.lab.bench.FixedBooks;
import dev.milestone.lab.bench.ReportFile;
import dev.milestone.lab.corpus.Corpus;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.labels.LabelArchive;
import dev.milestone.lab.labels.LabelStore;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.workloads.ProgramsFolder;
import dev.milestone.lab.speed.WorkloadResult;
import dev.milestone.lab.system.Subprocess.Result;
import dev.milestone.lab.trials.TrialStore;
import dev.milestone.training.evolve.Course;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each released sample, cut short or marked as newer, is refused by name and left as it is. */
class DamagedFormatsTest extends Workbench {
  /** Where SQLite's header keeps user_version. */
  private static final int FORMAT_OFFSET = 60;

  private Path sample(String name) throws IOException {
    sh(
        name.startsWith("m/")
            ? "mkdir m; tar -C m -xzf $P/released/models-1.tar.gz"
            : name.endsWith(".db")
                ? "zcat $P/released/" + name + ".gz >" + name
                : "cp $P/released/" + name.replace("programs.", "programs-1.") + " " + name);
    return folder.resolve(name);
  }

  /** Opens a file as its command does, and to write where that command writes. */
  private void open(String name) throws IOException {
    Path file = folder.resolve(name);
    Path models = folder.resolve("m");
    switch (name) {
      case "plan-1.json",
          "plan-2-tuned.json",
          "plan-3.json",
          "plan-4-gcc.json",
          "plan-4-outside.json" ->
          PlanReader.read(file.toFile(), null);
      case "vocabulary-1.json" -> VocabularyFile.read(file);
      case "inliner-1.onnx" -> OutsideModel.load(Role.INLINER, file).close();
      case "labels-2.db" -> LabelStore.openOrCreate(file).close();
      case "report-3.db" -> TrialStore.open(file).close();
      case "specimens-4.db" -> SpecimenStore.openOrCreate(file).close();
      case "labels-2.db.gz" -> LabelArchive.unpack(file, folder.resolve("imported.db"));
      case "m/book.json", "m/embedding.onnx", "m/policy.onnx" -> Models.read(models);
      case "m/fixed-lists.json" -> FixedBooks.read(models, Models.read(models).book());
      case "m/forecast/manifest.json", "m/forecast/policy.onnx" -> ForecastModels.read(models);
      case "bench-size-1.json" -> ReportFile.read(file);
      case "bench-speed-1.json" -> VersionedJson.read(file, WorkloadResult.class);
      case "rounds-1.json" -> VersionedJson.read(file, Course.class);
      case "corpus-1.json" -> Corpus.open(file);
      case "programs.json" -> ProgramsFolder.read(folder);
      default -> throw new IllegalArgumentException(name);
    }
  }

  private void assertRefused(String name, byte[] content, String cause) throws IOException {
    Files.write(folder.resolve(name), content);
    String length = content.length + " bytes";
    assertSays(
        length
            + ": "
            + assertThrows(MilestoneException.class, () -> open(name), length).getMessage(),
        name,
        cause);
    assertArrayEquals(content, bytes(name), length);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plan-1.json",
        "plan-2-tuned.json",
        "plan-3.json",
        "plan-4-gcc.json",
        "plan-4-outside.json",
        "vocabulary-1.json",
        "inliner-1.onnx",
        "labels-2.db",
        "report-3.db",
        "specimens-4.db",
        "labels-2.db.gz",
        "m/book.json",
        "m/embedding.onnx",
        "m/policy.onnx",
        "m/fixed-lists.json",
        "m/forecast/manifest.json",
        "m/forecast/policy.onnx",
        "bench-size-1.json",
        "bench-speed-1.json",
        "rounds-1.json",
        "corpus-1.json",
        "programs.json"
      })
  void cutAtAnyLength(String name) throws IOException {
    byte[] whole = Files.readAllBytes(sample(name));
    // JSON is whole without its last line end, and an empty database is a new one.
    int end = whole.length - (name.endsWith(".json") ? 1 : 0);
    int start = name.endsWith(".db") ? 1 : 0;
    // A user's model has no checksum, so one cut between two fields only lacks a part.
    String cause = name.startsWith("inliner") ? "is refused" : "truncated";
    IntStream edges = IntStream.of(start, 1, 2, 100, 4096, end - 4096, end - 512, end - 8, end - 1);
    for (int length : IntStream.concat(edges, new Random(1).ints(30, start, end)).toArray()) {
      if (length >= start && length < end) {
        assertRefused(name, Arrays.copyOf(whole, length), cause);
      }
    }
    assertFalse(Files.exists(folder.resolve("imported.db")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plan-3.json",
        "plan-4-gcc.json",
        "vocabulary-1.json",
        "m/book.json",
        "m/fixed-lists.json",
        "m/forecast/manifest.json",
        "bench-size-1.json",
        "bench-speed-1.json",
        "rounds-1.json",
        "corpus-1.json",
        "programs.json"
      })
  void newerJsonWithKeysOfItsOwn(String name) throws IOException {
    String newer =
        Files.readString(sample(name))
            .replaceFirst("\"version\": \\d+", "\"version\": 99, \"later\": [{}]");
    assertRefused(name, newer.getBytes(StandardCharsets.UTF_8), "has version 99");
  }

  @ParameterizedTest
  @ValueSource(strings = {"labels-2.db", "report-3.db", "specimens-4.db"})
  void aNewerDatabase(String name) throws IOException {
    assertRefused(
        name,
        ByteBuffer.wrap(Files.readAllBytes(sample(name))).putInt(FORMAT_OFFSET, 99).array(),
        "has format 99");
  }

  @Test
  void anArchiveOfANewerDatabase() throws IOException {
    Path database = sample("labels-2.db");
    Files.write(database, ByteBuffer.wrap(bytes("labels-2.db")).putInt(FORMAT_OFFSET, 99).array());
    sh("gzip labels-2.db");
    assertRefused("labels-2.db.gz", bytes("labels-2.db.gz"), "has format 99");
    assertFalse(Files.exists(folder.resolve("imported.db")));
  }

  @Test
  void aNetworkOfANewerOnnxIsAnErrorThatNamesIt() throws IOException {
    sample("m/book.json");
    Models models = Models.read(folder.resolve("m"));
    byte[] policy = models.policy().clone();
    assertEquals(8, policy[0], "ir_version comes first");
    policy[1] = 99;
    new Models(models.book(), models.facts(), models.embedding(), policy)
        .write(folder.resolve("m"));
    Result result =
        attempt("MILESTONE_OPTIONS=models=m clang-19 -Oz $WITH -c $P/released/sample.c");
    assertEquals(1, result.status());
    assertSays(result.errors(), "policy.onnx", "version");
    assertArrayEquals(policy, bytes("m/policy.onnx"));
  }

  @Test
  void trainingDoesNotReplaceNewerModels() throws IOException {
    sample("m/book.json");
    sample("labels-2.db");
    sh("sed -i 's/\"version\": 1/\"version\": 99/' m/book.json; cp -r m before");
    Result result = attempt("$DIST/bin/milestone train --database labels-2.db -o m");
    assertEquals(1, result.status());
    assertSays(result.errors(), "of a later Milestone");
    sh("diff -r before m");
  }
}
