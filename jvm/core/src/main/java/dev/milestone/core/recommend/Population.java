package dev.milestone.core.recommend;

import dev.milestone.core.options.SearchOptions;
import dev.milestone.core.plan.Recipe;
import io.jenetics.AnyChromosome;
import io.jenetics.AnyGene;
import io.jenetics.Genotype;
import io.jenetics.Optimize;
import io.jenetics.Phenotype;
import io.jenetics.TournamentSelector;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Protean's genetic recommender: the cheapest recipes so far, and their children. It is steady
 * state, so that each evaluation can count for the very next child.
 */
final class Population {
  static {
    // Jenetics looks its default generator up as it loads, and its own choice is not in java.base.
    // Nothing that we use draws from it.
    System.getProperties().putIfAbsent("io.jenetics.util.defaultRandomGenerator", "Random");
  }

  private final SearchOptions options;
  private final RecipeSpace space;

  /** From the cheapest on. A tie goes to the shorter recipe, then to the older. */
  private final List<Phenotype<AnyGene<Recipe>, Double>> members = new ArrayList<>();

  Population(SearchOptions options, RecipeSpace space) {
    this.options = options;
    this.space = space;
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  /** Takes the recipe in if it is among the cheapest. A rejected one is never a parent. */
  void admit(Recipe recipe, double cost) {
    members.removeIf(member -> recipeOf(member).equals(recipe));
    int place = members.size();
    while (place > 0 && beats(recipe, cost, members.get(place - 1))) {
      place--;
    }
    if (cost != Double.POSITIVE_INFINITY && place < options.population()) {
      members.add(place, Phenotype.of(Genotype.of(AnyChromosome.of(() -> recipe)), 0, cost));
      if (members.size() > options.population()) {
        members.remove(options.population());
      }
    }
  }

  private static boolean beats(
      Recipe recipe, double cost, Phenotype<AnyGene<Recipe>, Double> member) {
    double other = member.fitness();
    return cost < other
        || (cost == other && recipe.actions().size() < recipeOf(member).actions().size());
  }

  /** A child of two parents, each the winner of a tournament of two. */
  Recipe breed(double mutationRate, Random random) {
    ISeq<Phenotype<AnyGene<Recipe>, Double>> parents =
        RandomRegistry.with(
            random,
            same ->
                new TournamentSelector<AnyGene<Recipe>, Double>(2)
                    .select(Seq.viewOf(members), 2, Optimize.MINIMUM));
    Recipe first = recipeOf(parents.get(0));
    Recipe second = recipeOf(parents.get(1));
    // Room for both parents' actions and a new one, so that recipes can grow as well as shrink.
    int room = first.actions().size() + second.actions().size() + 1;
    int longer = Math.max(first.actions().size(), second.actions().size());
    int places = Math.max(longer, Math.min(room, options.recipeLength()));
    Genome child = new Genome(first, places, random);
    if (random.nextDouble() < options.crossoverRate()) {
      child.cross(new Genome(second, places, random), options.crossover(), random);
    }
    if (random.nextDouble() < mutationRate) {
      child.mutate(options.mutation(), space, random);
    }
    return space.repair(child.actions());
  }

  private static Recipe recipeOf(Phenotype<AnyGene<Recipe>, Double> member) {
    return member.genotype().gene().allele();
  }
}
