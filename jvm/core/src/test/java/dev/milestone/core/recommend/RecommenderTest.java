package dev.milestone.core.recommend;

import static dev.milestone.core.recommend.Letters.word;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.options.Options;
import dev.milestone.core.options.SearchOptions.Crossover;
import dev.milestone.core.options.SearchOptions.Method;
import dev.milestone.core.options.SearchOptions.Mutation;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class RecommenderTest {
  private static final RecipeSpace SPACE = Letters.words("abcde", 6);
  private static final Recipe GOAL = word("badcab");

  /** Each letter that is not the goal's costs 2%. */
  private static double cost(Recipe recipe) {
    double cost = 0;
    for (int place = 0; place < Math.min(6, recipe.actions().size()); place++) {
      cost -= recipe.actions().get(place).equals(GOAL.actions().get(place)) ? 200 : 0;
    }
    return cost;
  }

  private static Recommender recommender(String options, RecipeSpace space, long seed) {
    return Recommender.of(
        Options.parse("recipe-length=6;" + options).search(), space, Recipe.STOCK, 0, 80, seed);
  }

  private static List<Recipe> trail(String options, long seed) {
    Recommender recommender = recommender(options, SPACE, seed);
    List<Recipe> trail = new ArrayList<>();
    while (trail.size() < 80) {
      Recipe recipe = recommender.next();
      recommender.tell(recipe, cost(recipe));
      trail.add(recipe);
    }
    return trail;
  }

  private static double meanBest(String options) {
    return LongStream.range(0, 30)
        .mapToDouble(
            seed ->
                trail(options, seed).stream().mapToDouble(RecommenderTest::cost).min().orElse(0))
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "search=annealing",
        "search=annealing;cooling=linear",
        "search=genetic;crossover=single-point",
        "search=genetic;crossover=double-point",
        "search=genetic;crossover=uniform",
        "search=both"
      })
  void aSearchBeatsSamplingWithTheSameEvaluations(String options) {
    double searched = meanBest(options);
    double sampled = meanBest("initial-sample=80");
    assertTrue(searched < sampled - 150, searched + " against " + sampled);
  }

  @Property(seed = "1", tries = 40)
  void proposalsAreNewAndInTheSpace(
      @ForAll Method method,
      @ForAll Crossover crossover,
      @ForAll Mutation mutation,
      @ForAll long seed) {
    String options = "search=" + method + ";crossover=" + crossover + ";mutation=" + mutation;
    List<Recipe> trail = trail(options.replace('_', '-'), seed);
    assertEquals(trail.size(), new HashSet<>(trail).size());
    assertTrue(trail.stream().allMatch(recipe -> SPACE.repair(recipe.actions()).equals(recipe)));
  }

  @Test
  void theSeedAloneSettlesTheProposalsOnAnyThread() {
    List<List<Recipe>> inTurn =
        LongStream.range(0, 8).mapToObj(seed -> trail("search=both", seed)).toList();
    assertEquals(
        inTurn,
        LongStream.range(0, 8).parallel().mapToObj(seed -> trail("search=both", seed)).toList());
    assertNotEquals(inTurn.get(0), inTurn.get(1));
  }

  @Property(seed = "1", tries = 30)
  void recipesFromElsewhereMakeUpTheSampleAndTheBestIsRefined(@ForAll long seed) {
    Recommender recommender = recommender("search=annealing;initial-sample=2", SPACE, seed);
    recommender.tell(word("xxxxxx"), -300);
    recommender.tell(word("yyyyyy"), -299);
    assertEquals(5, recommender.next().actions().stream().filter("x"::equals).count());
  }

  @Property(seed = "1", tries = 30)
  void onlyTheCheapestRecipesThatWereNotRejectedAreParents(@ForAll long seed) {
    Recommender recommender =
        recommender("search=genetic;initial-sample=0;population=2", SPACE, seed);
    recommender.tell(word("www"), -900);
    recommender.tell(word("xxx"), -300);
    recommender.tell(word("www"), Double.POSITIVE_INFINITY);
    recommender.tell(word("yyy"), -200);
    recommender.tell(word("zzz"), -100);
    List<String> inherited = new ArrayList<>();
    for (int child = 0; child < 20; child++) {
      inherited.addAll(recommender.next().actions());
    }
    assertEquals(
        List.of("x", "y"),
        inherited.stream().filter("wxyz"::contains).distinct().sorted().toList());
  }

  @Test
  void aSearchSettlesWhenItsBestStopsChanging() {
    Recommender recommender = recommender("patience=2", SPACE, 0);
    recommender.tell(word("a"), 0);
    recommender.tell(word("b"), -1);
    recommender.tell(word("c"), -1);
    assertFalse(recommender.isSettled());
    recommender.tell(word("d"), Double.POSITIVE_INFINITY);
    assertTrue(recommender.isSettled());
  }

  @Property(seed = "1", tries = 30)
  void aTinySpaceOfRejectedRecipesStillGivesAnswers(@ForAll Method method, @ForAll long seed) {
    Recommender recommender =
        Recommender.of(
            Options.parse("initial-sample=0;search=" + method).search(),
            Letters.words("a", 1),
            word("a"),
            Double.POSITIVE_INFINITY,
            1,
            seed);
    for (int iteration = 0; iteration < 5; iteration++) {
      assertEquals(word("a"), recommender.next());
      recommender.tell(word("a"), Double.POSITIVE_INFINITY);
    }
  }
}
