package dev.milestone.lab.pareto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.goal.Figures;
import dev.milestone.lab.pareto.Nsga2.Member;
import dev.milestone.lab.pareto.Nsga2.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class Nsga2Test {
  private static final int[] CHOICES = {6, 6, 6, 6, 6, 6, 6, 6, 6, 6};

  /** Choices 0 to 2 trade time for size, and the others lose in both. */
  private static Figures figures(int[] genome) {
    double[] seconds = {3, 2, 1, 4, 5, 4};
    double[] bytes = {1, 2, 3, 4, 4, 5};
    return new Figures(
        Arrays.stream(genome).mapToDouble(choice -> seconds[choice]).sum(),
        Arrays.stream(genome).mapToDouble(choice -> bytes[choice]).sum(),
        Double.NaN);
  }

  private static Optional<Outcome> unlimited(int[] genome) {
    return Optional.of(new Outcome(figures(genome), 0));
  }

  private static final class Course implements Nsga2.Evaluation {
    final List<String> genomes = new ArrayList<>();
    final Thread caller = Thread.currentThread();
    final int trials;
    final Function<int[], Optional<Outcome>> answer;

    Course(int trials, Function<int[], Optional<Outcome>> answer) {
      this.trials = trials;
      this.answer = answer;
    }

    @Override
    public Optional<Outcome> evaluate(int[] genome) {
      assertSame(caller, Thread.currentThread());
      genomes.add(Arrays.toString(genome));
      return answer.apply(genome);
    }

    @Override
    public boolean isSpent() {
      return genomes.size() >= trials;
    }
  }

  private static List<String> course(int[] choices, List<int[]> seeds, long seed, int trials) {
    Course course = new Course(trials, Nsga2Test::unlimited);
    Nsga2.search(choices, seeds, seed, course);
    return course.genomes;
  }

  @Test
  void seedsGoFirstAndNoGenomeGoesTwice() {
    List<String> course = course(CHOICES, List.of(new int[10], new int[10]), 1, 150);
    assertEquals(Arrays.toString(new int[10]), course.get(0));
    assertEquals(150, course.size());
    assertEquals(150, Set.copyOf(course).size());
    assertEquals(List.of(), course(CHOICES, List.of(new int[10]), 1, 0));
    assertThrows(IllegalArgumentException.class, () -> course(CHOICES, List.of(new int[3]), 1, 9));
  }

  @Test
  void theSeedSettlesTheCourse() {
    assertEquals(course(CHOICES, List.of(), 1, 60), course(CHOICES, List.of(), 1, 60));
    assertNotEquals(course(CHOICES, List.of(), 1, 60), course(CHOICES, List.of(), 2, 60));
  }

  @Test
  void aTinySpaceIsTriedWholeAndEnds() {
    assertEquals(36, Set.copyOf(course(new int[] {6, 1, 6}, List.of(), 1, 1000)).size());
    assertEquals(List.of("[]"), course(new int[0], List.of(), 1, 1000));
    Course rejecting = new Course(1000, genome -> Optional.empty());
    assertEquals(List.of(), Nsga2.search(new int[] {5, 4}, List.of(), 1, rejecting));
    assertEquals(20, rejecting.genomes.size());
  }

  @Test
  void itFindsABetterFrontThanRandomSearchWithTwiceTheTrials() {
    Figures reference = new Figures(40, 40, Double.NaN);
    double ours = 0;
    double theirs = 0;
    for (int seed = 0; seed < 10; seed++) {
      List<Member> members =
          Nsga2.search(CHOICES, List.of(), seed, new Course(100, Nsga2Test::unlimited));
      ours +=
          Front.hypervolume(members.stream().map(m -> m.outcome().figures()).toList(), reference);
      Random random = new Random(seed);
      Stream<int[]> draws = Stream.generate(() -> random.ints(10, 0, 6).toArray());
      theirs += Front.hypervolume(draws.limit(200).map(Nsga2Test::figures).toList(), reference);
    }
    assertTrue(ours > 1.1 * theirs, ours + " against " + theirs);
  }

  @Test
  void aBudgetDrawsTheSearchToWhereItIsMet() {
    // About one random genome in 400 has 19 bytes or fewer.
    Course course =
        new Course(
            150,
            genome ->
                Optional.of(
                    new Outcome(figures(genome), Math.max(0, figures(genome).bytes() - 19))));
    List<Member> members = Nsga2.search(CHOICES, List.of(), 1, course);
    long met = members.stream().filter(member -> member.outcome().excess() == 0).count();
    assertTrue(met >= 15, met + " met the budget");
  }
}
