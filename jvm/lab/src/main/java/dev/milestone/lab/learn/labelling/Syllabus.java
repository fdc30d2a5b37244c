package dev.milestone.lab.learn.labelling;

import dev.milestone.core.forecast.Situation;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Dossier;
import dev.milestone.lab.learn.SeedBook;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.learn.Subject;
import dev.milestone.lab.learn.workloads.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Says which labels a round wants of a workload, and packs those that are missing into trials.
 *
 * @param book the recipes to choose among
 * @param perNest how many a generated function gets for training
 * @param perLoop how many for nests a real program's function gets for training, if it has a loop
 */
public record Syllabus(
    List<Recipe> book, int round, int perNest, int perLoop, Explorer explorer, long seed) {
  /** One in so many of a generated function's recipes is for scalar code or for size. */
  private static final int OTHERS = 4;

  /**
   * A scalar recipe's effects on a real program are small and cross calls, so all get it at once.
   */
  static boolean isUniform(Workload workload, Recipe recipe) {
    return workload.kind() == Kind.PROGRAM && !SeedBook.forNests().contains(recipe);
  }

  List<Trial> trials(Workload workload, Dossier dossier) {
    List<Recipe> nests = book.stream().filter(SeedBook.forNests()::contains).toList();
    List<Recipe> others = book.stream().filter(recipe -> !nests.contains(recipe)).toList();
    Map<Recipe, Trial> uniform = new LinkedHashMap<>();
    Map<Subject, List<Recipe>> mixed = new LinkedHashMap<>();
    for (Subject subject : dossier.subjects()) {
      Pupil pupil = new Pupil(workload, dossier, subject);
      List<Recipe> wanted = new ArrayList<>();
      boolean isDense = subject.split() == Split.VALIDATION || workload.kind() == Kind.KERNEL;
      if (workload.kind() == Kind.PROGRAM) {
        for (Recipe recipe : pupil.open(others)) {
          uniform.computeIfAbsent(recipe, Trial::uniform).recipes().put(subject, recipe);
        }
        if (subject.isHot()) {
          wanted.addAll(
              isDense ? pupil.open(nests) : pupil.some(nests, subject.hasLoop() ? perLoop : 0));
        }
      } else if (isDense) {
        wanted.addAll(pupil.open(book));
      } else {
        int few = nests.isEmpty() ? perNest : Math.min(others.size(), perNest / OTHERS);
        wanted.addAll(pupil.some(nests, perNest - few));
        wanted.addAll(pupil.some(others, few));
      }
      // Otherwise a build's luck would fall on all the labels of one recipe.
      Collections.shuffle(wanted, pupil.random);
      mixed.put(subject, wanted);
    }
    return Stream.concat(uniform.values().stream(), Trial.mixing(mixed).stream()).toList();
  }

  /** A subject, with what it has been given so far. */
  private final class Pupil {
    private final Map<Recipe, Integer> rounds = new HashMap<>();
    private final Supplier<Situation> situation;
    private final Random random;

    Pupil(Workload workload, Dossier dossier, Subject subject) {
      dossier.entries(subject).forEach(entry -> rounds.put(entry.recipe(), entry.round()));
      situation = () -> dossier.specimen(subject, Map.of()).orElseThrow().situation();
      String name =
          "%d %d %s %s %s"
              .formatted(seed, round, workload.name(), subject.module(), subject.function());
      random = new Random(Long.parseUnsignedLong(Digest.of(name), 16));
    }

    List<Recipe> open(List<Recipe> pool) {
      return pool.stream().filter(recipe -> !rounds.containsKey(recipe)).toList();
    }

    /** What is missing of this round's quota. */
    List<Recipe> some(List<Recipe> pool, int quota) {
      long had = pool.stream().filter(recipe -> rounds.getOrDefault(recipe, -1) == round).count();
      List<Recipe> open = open(pool);
      int count = (int) Math.min(open.size(), quota - had);
      return count > 0 ? explorer.choose(situation, open, count, random) : List.of();
    }
  }
}
