package dev.milestone.lab.trials;

import static dev.milestone.lab.trials.Examples.START;
import static dev.milestone.lab.trials.Examples.SUBJECT;
import static dev.milestone.lab.trials.Examples.trial;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.database.Format;
import dev.milestone.lab.labels.LabelArchive;
import dev.milestone.lab.labels.LabelStore;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrialStoreTest {
  private static final Path RELEASED =
      Path.of(System.getProperty("milestone.root"), "test-programs/released");

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("a b?c.db");
  }

  @Test
  void aRunComesBackAsItWasStored() {
    List<Run.Step> steps =
        List.of(
            new Run.Step(Trial.rejected(ProgramPlan.STOCK, "", "it broke"), 1, false, "é", -1),
            new Run.Step(trial(1, 0.9), 2.5, true, "unroll", 1));
    Result result = Examples.result("hot", "/plan.json");
    try (TrialStore store = TrialStore.open(file())) {
      assertEquals(1, store.begin(START));
      steps.forEach(step -> store.step(1, step));
      assertEquals(new Run(1, START, steps, null), store.run(1));
      store.finish(1, result);
    }
    try (TrialStore store = TrialStore.openToRead(file())) {
      assertEquals(new Run(1, START, steps, result), store.run(store.latest()));
      assertEquals(List.of(new TrialStore.Heading(1, START, 2, result)), store.runs());
      assertEquals(steps.stream().map(Run.Step::trial).toList(), store.all(SUBJECT));
      assertEquals(Optional.empty(), store.findByBinary(SUBJECT, ""));
    }
  }

  @Test
  void aTrialIsFoundOnlyForItsSubjectAndWhateverTheCounts() {
    Trial trial = trial(1, 0.9);
    ProgramPlan plan = trial.plan();
    Map<String, String> counts = Map.of("hot", "1 2");
    ProgramPlan counted =
        plan.with("a.c", plan.of("a.c").withCounts(counts))
            .with("b.c", plan.of("b.c").withCounts(counts));
    Subject other = Examples.subject("make -j2");
    try (TrialStore store = TrialStore.open(file())) {
      store.record(SUBJECT, trial);
      store.remember(SUBJECT, "heat", "warm");
      assertEquals(Optional.of(trial), store.find(SUBJECT, counted));
      assertEquals(Optional.of(trial), store.findByBinary(SUBJECT, trial.binary()));
      assertEquals(Optional.empty(), store.find(SUBJECT, trial(2, 0.9).plan()));
      assertEquals(Optional.empty(), store.find(other, plan));
      assertEquals(Optional.empty(), store.findByBinary(other, trial.binary()));
      assertEquals(Optional.empty(), store.recall(other, "heat"));
    }
  }

  @Test
  void theFirstAnswerStays() {
    try (TrialStore store = TrialStore.open(file())) {
      List.of(0.9, 0.8, 0.9).forEach(ratio -> store.record(SUBJECT, trial(1, ratio)));
      assertEquals(Optional.of(trial(1, 0.9)), store.find(SUBJECT, trial(1, 0).plan()));
      assertEquals(2, store.all(SUBJECT).size());
      assertEquals("first", store.remember(SUBJECT, "heat", "first"));
      assertEquals("first", store.remember(SUBJECT, "heat", "second"));
    }
  }

  @Test
  void runsThatMakeTheFileAtOneMomentShareIt() throws Exception {
    int runs = 4;
    ExecutorService pool = Executors.newFixedThreadPool(runs);
    try {
      for (int round = 0; round < 25; round++) {
        Path file = folder.resolve(round + ".db");
        CyclicBarrier together = new CyclicBarrier(runs);
        List<Callable<Integer>> writers = new ArrayList<>();
        for (int index = 0; index < runs; index++) {
          Trial trial = trial(index, 1);
          writers.add(
              () -> {
                together.await();
                try (TrialStore store = TrialStore.open(file)) {
                  long run = store.begin(START);
                  store.step(run, new Run.Step(trial, 0, false, "", 0));
                  return store.run(run).steps().size();
                }
              });
        }
        for (Future<Integer> steps : pool.invokeAll(writers)) {
          assertEquals(1, steps.get());
        }
        try (TrialStore store = TrialStore.open(file)) {
          assertEquals(runs, store.all(SUBJECT).size());
        }
      }
    } finally {
      pool.shutdown();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void olderFormatsTakeTrialsAndKeepTheirLabels(boolean viaFormatTwo) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(RELEASED.resolve("labels-1.db.gz")))) {
      Files.copy(in, file());
    }
    if (viaFormatTwo) {
      LabelStore.open(file()).close();
    }
    byte[] before = Files.readAllBytes(file());
    assertSays("holds no tuning run", () -> TrialStore.openToRead(file()));
    assertArrayEquals(before, Files.readAllBytes(file()));
    try (TrialStore store = TrialStore.open(file())) {
      store.record(SUBJECT, trial(1, 0.9));
      assertEquals(List.of(trial(1, 0.9)), store.all(SUBJECT));
    }
    try (LabelStore labels = LabelStore.open(file());
        Database database = Database.open(file(), false, Format.LABELS)) {
      assertEquals(3, labels.book().functionRecipes().size());
      assertEquals(3, database.number("PRAGMA user_version"));
      assertEquals(60, database.number("SELECT count(*) FROM results"));
    }
  }

  @Test
  void exportedLabelsHoldNothingOfATunedProgram() throws IOException {
    try (TrialStore store = TrialStore.open(file())) {
      store.step(store.begin(START), new Run.Step(trial(1, 0.9), 0, false, "", 0));
    }
    try (LabelStore labels = LabelStore.open(file())) {
      LabelArchive.write(labels, folder.resolve("labels.gz"));
    }
    LabelArchive.unpack(folder.resolve("labels.gz"), folder.resolve("copy.db"));
    assertTrue(Files.readString(file(), StandardCharsets.ISO_8859_1).contains("./bench"));
    assertFalse(
        Files.readString(folder.resolve("copy.db"), StandardCharsets.ISO_8859_1)
            .contains("./bench"));
  }

  @Test
  void aNewerOrDamagedFileIsRefusedAndLeftAlone() throws IOException {
    try (TrialStore store = TrialStore.open(file());
        Database database = Database.open(file(), false, Format.TRIALS)) {
      store.begin(START);
      assertSays("has no run 2", () -> store.run(2));
      database.execute("UPDATE runs SET start = '{\"seed\": '");
      assertSays("holds a damaged row", () -> store.run(1));
      database.execute("PRAGMA user_version = 5");
    }
    byte[] whole = Files.readAllBytes(file());
    assertSays("has format 5", () -> TrialStore.open(file()));
    assertArrayEquals(whole, Files.readAllBytes(file()));
    byte[] half = Arrays.copyOf(whole, whole.length / 2);
    Files.write(file(), half);
    assertSays("is truncated", () -> TrialStore.open(file()));
    assertArrayEquals(half, Files.readAllBytes(file()));
  }

  @Test
  void processorsThatShareANameAreToldApart() {
    List<String> core = List.of("cpu family\t: 6", "model\t\t: 85", "model name\t: Xeon");
    List<String> cpuinfo = new ArrayList<>(core);
    cpuinfo.addAll(List.of("cpu MHz\t: 2500.1", ""));
    cpuinfo.addAll(core);
    assertEquals("cpu family 6, model 85, Xeon", Subject.cpuModel(cpuinfo));
    assertEquals(
        "CPU implementer 0x41, CPU part 0xd0c",
        Subject.cpuModel(List.of("CPU implementer\t: 0x41", "CPU part\t: 0xd0c")));
  }

  private static void assertSays(String words, Runnable action) {
    String message = assertThrows(MilestoneException.class, action::run).getMessage();
    assertTrue(message.contains(words), message);
  }
}
