package dev.milestone.core.recommend;

import dev.milestone.core.options.SearchOptions.Crossover;
import dev.milestone.core.options.SearchOptions.Mutation;
import dev.milestone.core.plan.Recipe;
import io.jenetics.AnyGene;
import io.jenetics.MultiPointCrossover;
import io.jenetics.UniformCrossover;
import io.jenetics.util.MSeq;
import io.jenetics.util.RandomRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A recipe spread over a fixed number of places, so that recipes of any length can be crossed. */
final class Genome {
  private static final String EMPTY = "(empty)";

  private final MSeq<AnyGene<String>> genes;

  /** The actions keep their order, and the empty places fall at random among them. */
  Genome(Recipe recipe, int places, Random random) {
    List<String> actions = new ArrayList<>(recipe.actions());
    while (actions.size() < places) {
      actions.add(random.nextInt(actions.size() + 1), EMPTY);
    }
    genes = MSeq.ofLength(places);
    for (int place = 0; place < places; place++) {
      genes.set(place, gene(actions.get(place)));
    }
  }

  private static AnyGene<String> gene(String action) {
    return AnyGene.of(action, () -> EMPTY, any -> true);
  }

  List<String> actions() {
    List<String> actions = new ArrayList<>();
    for (AnyGene<String> gene : genes) {
      if (!gene.allele().equals(EMPTY)) {
        actions.add(gene.allele());
      }
    }
    return actions;
  }

  /** Exchanges some places with another genome of the same length. */
  void cross(Genome other, Crossover kind, Random random) {
    RandomRegistry.using(
        random,
        same -> {
          switch (kind) {
            case SINGLE_POINT -> new AtPoints(1).cross(genes, other.genes);
            case DOUBLE_POINT -> new AtPoints(2).cross(genes, other.genes);
            case UNIFORM -> new AtEachPlace().cross(genes, other.genes);
          }
        });
  }

  void mutate(Mutation kind, RecipeSpace space, Random random) {
    if (kind == Mutation.FLIP_ONE) {
      genes.set(random.nextInt(genes.length()), gene(space.action(random)));
      return;
    }
    List<Integer> filled = new ArrayList<>();
    for (int place = 0; place < genes.length(); place++) {
      if (!genes.get(place).allele().equals(EMPTY)) {
        filled.add(place);
      }
    }
    if (filled.size() > 1) {
      int first = filled.remove(random.nextInt(filled.size()));
      genes.swap(first, filled.get(random.nextInt(filled.size())));
    }
  }

  // Jenetics' public entry alters a whole generation, and may cross a pair twice. These two reach
  // the step that crosses one pair once.

  private static final class AtPoints extends MultiPointCrossover<AnyGene<String>, Double> {
    AtPoints(int points) {
      super(1, points);
    }

    void cross(MSeq<AnyGene<String>> first, MSeq<AnyGene<String>> second) {
      crossover(first, second);
    }
  }

  private static final class AtEachPlace extends UniformCrossover<AnyGene<String>, Double> {
    AtEachPlace() {
      super(1, 0.5);
    }

    void cross(MSeq<AnyGene<String>> first, MSeq<AnyGene<String>> second) {
      crossover(first, second);
    }
  }
}
