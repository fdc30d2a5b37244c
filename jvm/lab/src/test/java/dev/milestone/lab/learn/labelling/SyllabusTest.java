package dev.milestone.lab.learn.labelling;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.goal.Figures;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Dossier;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.SeedBook;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.learn.SpecimenStore;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.workloads.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyllabusTest {
  private static final Label SAME = new Label(new Figures(1, 1, 1), 0, null, 1);

  @TempDir Path folder;
  private SpecimenStore store;

  @BeforeEach
  void open() {
    store = SpecimenStore.openOrCreate(folder.resolve("a.db"));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aRoundAsksOnlyForWhatItLacks() {
    Subject sparse = subject("sparse", Split.TRAIN, 0.1, true);
    Subject dense = subject("dense", Split.VALIDATION, 0.1, true);
    Dossier dossier = begin(Kind.GENERATED, sparse, dense);
    List<Trial> first = trials(Kind.GENERATED, 1);
    assertEquals(Set.copyOf(SeedBook.all()), Set.copyOf(recipes(first, dense)));
    assertEquals(8, recipes(first, sparse).size());
    assertEquals(6, recipes(first, sparse).stream().filter(SeedBook.forNests()::contains).count());

    first
        .subList(0, 5)
        .forEach(
            trial ->
                trial
                    .recipes()
                    .forEach(
                        (subject, recipe) ->
                            dossier.put(new Dossier.Entry(subject, recipe, 1, SAME, false))));
    assertEquals(3, recipes(trials(Kind.GENERATED, 1), sparse).size());
    List<Recipe> second = recipes(trials(Kind.GENERATED, 2), sparse);
    assertEquals(8, second.size());
    assertTrue(Collections.disjoint(second, recipes(first, sparse).subList(0, 5)));
  }

  @Test
  void aRealProgramMixesOnlyRecipesForNestsAndOnlyOnHotLoops() {
    Subject loop = subject("loop", Split.TRAIN, 0.1, true);
    begin(
        Kind.PROGRAM,
        loop,
        subject("straight", Split.TRAIN, 0.1, false),
        subject("cold", Split.TRAIN, 0, true));
    List<Trial> trials = trials(Kind.PROGRAM, 1);
    assertEquals(SeedBook.all().size() - SeedBook.forNests().size() + 3, trials.size());
    for (Trial trial : trials) {
      boolean isForNests = SeedBook.forNests().contains(trial.recipes().get(loop));
      assertEquals(isForNests, trial.everywhere() == null);
      assertEquals(isForNests ? 1 : 3, trial.recipes().size());
    }
  }

  private static Subject subject(String name, Split split, double share, boolean hasLoop) {
    return new Subject("a.c", name, split, share, 100, name, hasLoop);
  }

  private Dossier begin(Kind kind, Subject... subjects) {
    store.dossier("w").begin(new Dossier.Cover(kind, "", null, null), List.of(subjects));
    return store.dossier("w");
  }

  private List<Trial> trials(Kind kind, int round) {
    Workload workload =
        new Workload(
            "w",
            kind,
            null,
            0,
            null,
            unused -> {
              throw new IOException("planning builds nothing");
            });
    return new Syllabus(SeedBook.all(), round, 8, 3, Explorer.RANDOM, 1)
        .trials(workload, store.dossier("w"));
  }

  private static List<Recipe> recipes(List<Trial> trials, Subject subject) {
    return trials.stream()
        .map(trial -> trial.recipes().get(subject))
        .filter(Objects::nonNull)
        .toList();
  }
}
