package dev.milestone.lab.pareto;

import dev.milestone.core.goal.Figures;
import io.jenetics.Genotype;
import io.jenetics.IntegerChromosome;
import io.jenetics.IntegerGene;
import io.jenetics.Optimize;
import io.jenetics.Phenotype;
import io.jenetics.UniformCrossover;
import io.jenetics.ext.moea.NSGA2Selector;
import io.jenetics.ext.moea.Pareto;
import io.jenetics.util.ISeq;
import io.jenetics.util.MSeq;
import io.jenetics.util.RandomRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * PFS by NSGA-II, with Jenetics' ranking, crowding and crossover, over genes that each hold one of
 * a few choices. It is steady state: evaluations are few, so each counts for the very next child.
 *
 * <p>Genomes are evaluated on the caller's thread, one at a time and at most once. The same seed
 * and the same answers give the same course.
 */
public final class Nsga2 {
  private static final int POPULATION = 16;

  /** Random genomes join the seeds until there are this many parents. */
  private static final int FOUNDERS = 6;

  private static final double CROSSOVER_RATE = 0.9;

  /** Children that were all evaluated before, after which the population counts as exhausted. */
  private static final int PATIENCE = 100;

  /** What the caller does with a genome. */
  public interface Evaluation {
    /** Empty if the genome is rejected. */
    Optional<Outcome> evaluate(int[] genome);

    /** Asked before each evaluation; true ends the search. */
    boolean isSpent();
  }

  /**
   * What a genome costs.
   *
   * @param excess by how much the budgets are exceeded; of two genomes, the nearer one dominates
   */
  public record Outcome(Figures figures, double excess) implements Comparable<Outcome> {
    /** Positive if this dominates the other, and 0 if neither does. It is no total order. */
    @Override
    public int compareTo(Outcome other) {
      int nearer = Double.compare(other.excess, excess);
      return nearer != 0
          ? nearer
          : Pareto.dominance(figures, other.figures, Axes.ALL.size(), Axes::compare);
    }
  }

  /** A genome that was not rejected. */
  public record Member(List<Integer> genome, Outcome outcome) {}

  private final int[] choices;
  private final Random random;
  private final Set<List<Integer>> tried = new HashSet<>();
  private final List<Member> accepted = new ArrayList<>();
  private final NSGA2Selector<IntegerGene, Outcome> survival =
      new NSGA2Selector<>(
          Outcome::compareTo,
          (one, other, axis) -> Axes.compare(one.figures(), other.figures(), axis),
          (one, other, axis) -> Axes.distance(one.figures(), other.figures(), axis),
          outcome -> Axes.ALL.size());

  /** From the best on, by rank and then by crowding. */
  private ISeq<Phenotype<IntegerGene, Outcome>> population = ISeq.empty();

  private Nsga2(int[] choices, long seed) {
    this.choices = choices.clone();
    random = new Random(seed);
  }

  /**
   * Evaluates the seeds and then their descendants, until the evaluation is spent or no genome is
   * left. Gene i takes the values from 0 to {@code choicesPerGene[i] - 1}.
   *
   * @return every genome that was not rejected, in the order of evaluation
   */
  public static List<Member> search(
      int[] choicesPerGene, List<int[]> seeds, long seed, Evaluation evaluation) {
    Nsga2 search = new Nsga2(choicesPerGene, seed);
    seeds.forEach(search::check);
    for (int[] genome : seeds) {
      if (search.isNew(genome) && !evaluation.isSpent()) {
        search.evaluate(genome, evaluation);
      }
    }
    double space = Arrays.stream(choicesPerGene).asDoubleStream().reduce(1, (a, b) -> a * b);
    while (search.tried.size() < space && !evaluation.isSpent()) {
      search.evaluate(search.next(), evaluation);
    }
    return List.copyOf(search.accepted);
  }

  private void check(int[] genome) {
    boolean fits = genome.length == choices.length;
    for (int gene = 0; fits && gene < genome.length; gene++) {
      fits = genome[gene] >= 0 && genome[gene] < choices[gene];
    }
    if (!fits) {
      throw new IllegalArgumentException(
          Arrays.toString(genome) + " is no genome of " + Arrays.toString(choices));
    }
  }

  private void evaluate(int[] genome, Evaluation evaluation) {
    tried.add(listOf(genome));
    evaluation.evaluate(genome.clone()).ifPresent(outcome -> admit(genome, outcome));
  }

  private void admit(int[] genome, Outcome outcome) {
    accepted.add(new Member(listOf(genome), outcome));
    // Many genomes build one program, and its copies would crowd the others out.
    if (genome.length == 0 || population.stream().anyMatch(old -> old.fitness().equals(outcome))) {
      return;
    }
    List<IntegerGene> genes =
        Arrays.stream(genome)
            .mapToObj(value -> IntegerGene.of(value, 0, Integer.MAX_VALUE))
            .toList();
    var all =
        population.append(
            List.of(Phenotype.of(Genotype.of(IntegerChromosome.of(genes)), 0, outcome)));
    population = survival.select(all, Math.min(POPULATION, all.size()), Optimize.MAXIMUM);
  }

  /** A genome that was not tried, of which there must be one. */
  private int[] next() {
    // Where most random genomes are rejected, the few parents there are have to do.
    boolean breeds =
        population.size() >= FOUNDERS || (!population.isEmpty() && tried.size() >= 2 * FOUNDERS);
    for (int attempt = 0; breeds && attempt < PATIENCE; attempt++) {
      int[] child = child();
      if (isNew(child)) {
        return child;
      }
    }
    int[] genome = Arrays.stream(choices).map(random::nextInt).toArray();
    while (!isNew(genome)) {
      // Counts on like an odometer, which reaches every genome.
      int gene = 0;
      while (gene < genome.length && ++genome[gene] == choices[gene]) {
        genome[gene++] = 0;
      }
    }
    return genome;
  }

  private int[] child() {
    MSeq<Phenotype<IntegerGene, Outcome>> pair = MSeq.of(List.of(parent(), parent()));
    var crossover = new UniformCrossover<IntegerGene, Outcome>(CROSSOVER_RATE, 0.5);
    int[] child =
        RandomRegistry.with(random, same -> crossover.alter(pair, 0))
            .population()
            .get(0)
            .genotype()
            .chromosome()
            .as(IntegerChromosome.class)
            .toArray();
    // Jenetics' mutator needs all genes to have one range.
    for (int gene = 0; gene < child.length; gene++) {
      if (random.nextInt(child.length) == 0) {
        child[gene] = random.nextInt(choices[gene]);
      }
    }
    return child;
  }

  /** The winner of a tournament of two. */
  private Phenotype<IntegerGene, Outcome> parent() {
    int size = population.size();
    return population.get(Math.min(random.nextInt(size), random.nextInt(size)));
  }

  private boolean isNew(int[] genome) {
    return !tried.contains(listOf(genome));
  }

  private static List<Integer> listOf(int[] genome) {
    return Arrays.stream(genome).boxed().toList();
  }
}
