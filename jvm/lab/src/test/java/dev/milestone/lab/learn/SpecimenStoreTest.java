package dev.milestone.lab.learn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.ir2vec.Entities;
import dev.milestone.core.ir2vec.EntityWeights;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.wire.WireWriter;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.database.Database;
import dev.milestone.lab.database.Format;
import dev.milestone.lab.learn.Specimen.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SpecimenStoreTest {
  private static final Subject SUBJECT =
      new Subject("a.c", "f", Split.TRAIN, 0.5, 100, "code", true);
  private static final Recipe RECIPE = Recipe.parse("unroll-4");
  private static final FunctionState STATE = new FunctionState(new float[] {1, 2}, List.of(), 3, 4);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"LABELS", "FINDS", "TRIALS"})
  void aDatabaseOfAnEarlierFormatKeepsItsRows(Format format) {
    Path file = folder.resolve("old.db");
    try (Database old = Database.open(file, true, format)) {
      old.execute("INSERT INTO book VALUES (0, 'function', 'no-gvn')");
    }
    try (SpecimenStore store = SpecimenStore.open(file)) {
      assertEquals(1, fill(store, "w").labels(SUBJECT, 2).size());
      assertEquals(1, store.database().number("SELECT count(*) FROM book WHERE recipe = 'no-gvn'"));
    }
  }

  @Test
  void aLabelCountsFromItsRoundAndLosesAStateOfOtherFeatures() {
    try (SpecimenStore store = SpecimenStore.openOrCreate(folder.resolve("a.db"))) {
      Dossier dossier = fill(store, "w");
      assertEquals(Map.of(), dossier.labels(SUBJECT, 1));
      assertNotNull(dossier.entries(SUBJECT).get(0).label().candidate());
      store.database().execute("UPDATE labels SET features = features - 1");
      assertEquals(
          new Label(new Figures(0.5, 2, Double.NaN), 0.01, null, Double.NaN),
          dossier.labels(SUBJECT, 2).get(RECIPE));
      assertTrue(
          assertThrows(MilestoneException.class, () -> store.read(Split.TRAIN))
              .getMessage()
              .contains("--refresh stock"));
    }
  }

  @Test
  void aStateThatWasStoredWithoutIr2VecOpensAndOneWithItKeepsIt() {
    try (SpecimenStore store = SpecimenStore.openOrCreate(folder.resolve("a.db"))) {
      Dossier dossier = fill(store, "w");
      byte[] released = new WireWriter().number(1).real(7).number(0).real(3).real(4).toBytes();
      store.database().execute("UPDATE labels SET candidate = ?", (Object) released);
      FunctionState old =
          Objects.requireNonNull(dossier.entries(SUBJECT).get(0).label().candidate());
      assertEquals(12, old.heat());
      assertNull(old.ir2vec());

      float[] weights = new float[Entities.COUNT];
      weights[Entities.VARIABLE] = 0.3f;
      FunctionState state =
          new FunctionState(
              old.features(),
              List.of(),
              3,
              4,
              new EntityWeights(new float[Entities.COUNT], List.of(weights)));
      store.database().execute("UPDATE labels SET candidate = ?", (Object) States.encode(state));
      FunctionState read =
          Objects.requireNonNull(dossier.entries(SUBJECT).get(0).label().candidate());
      assertArrayEquals(weights, Objects.requireNonNull(read.ir2vec()).loops().get(0));
    }
  }

  @Test
  void anArchiveHoldsTheFiguresAloneAndJoinsNoOtherLabels() throws IOException {
    Path archive = folder.resolve("labels.gz");
    try (SpecimenStore store = SpecimenStore.openOrCreate(folder.resolve("a.db"));
        SpecimenStore empty = SpecimenStore.openOrCreate(folder.resolve("b.db"));
        SpecimenStore other = SpecimenStore.openOrCreate(folder.resolve("c.db"))) {
      fill(store, "w");
      fill(other, "another");
      SpecimenArchive.write(store, archive);
      SpecimenArchive.read(archive, empty);
      Label label = empty.dossier("w").entries(SUBJECT).get(0).label();
      assertEquals(0.5, label.ratios().seconds());
      assertNull(label.candidate());
      assertThrows(MilestoneException.class, () -> SpecimenArchive.read(archive, other));
      assertEquals(List.of("another"), other.workloads());
      Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 100));
      assertTrue(
          assertThrows(MilestoneException.class, () -> SpecimenArchive.read(archive, empty))
              .getMessage()
              .contains("truncated"));
    }
  }

  private static Dossier fill(SpecimenStore store, String workload) {
    Dossier dossier = store.dossier(workload);
    dossier.begin(new Dossier.Cover(Kind.KERNEL, "digest", null, null), List.of(SUBJECT));
    dossier.put(
        new Dossier.Entry(
            SUBJECT,
            RECIPE,
            2,
            new Label(new Figures(0.5, 2, Double.NaN), 0.01, STATE, Double.NaN),
            true));
    return dossier;
  }
}
