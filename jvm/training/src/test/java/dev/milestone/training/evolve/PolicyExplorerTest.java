package dev.milestone.training.evolve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Counsel;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.forecast.Usual;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.SeedBook;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PolicyExplorerTest {
  private static final List<Recipe> BOOK = SeedBook.all();
  private static final Recipe FAVOURITE = BOOK.get(3);
  private static final Recipe DOUBTFUL = BOOK.get(7);

  /** Models that always choose one recipe, and are unsure of another. */
  private record Opinions(List<Recipe> book, Usual usual, double caution, String scorer)
      implements Counsel, Advice {
    @Override
    public double caution(String name) {
      return caution;
    }

    @Override
    public Scorer scorer(String name) {
      throw new AssertionError("exploring compiles no candidate to score");
    }

    @Override
    public List<Advice> advise(List<Situation> situations) {
      return List.of(this);
    }

    @Override
    public List<Recipe> shortlist(Aim aim, int count) {
      return List.of(Recipe.STOCK, FAVOURITE);
    }

    @Override
    public Forecast forecast(Recipe recipe, Quantity quantity) {
      assertTrue(book.contains(recipe));
      return new Forecast(1, recipe.equals(DOUBTFUL) ? 0.5 : 0.1);
    }
  }

  @Test
  void itMeasuresThePolicysChoiceTheLeastSureAndInTimeEveryOther() {
    Set<Recipe> ever = new HashSet<>();
    Random random = new Random(1);
    for (int function = 0; function < 200; function++) {
      Set<Recipe> chosen = choose(BOOK, random);
      assertEquals(4, chosen.size());
      assertTrue(chosen.containsAll(List.of(FAVOURITE, DOUBTFUL)));
      ever.addAll(chosen);
    }
    assertEquals(Set.copyOf(BOOK), ever);
  }

  @Test
  void aRecipeThatTheModelsHaveNeverMetIsMeasured() {
    assertTrue(choose(BOOK.subList(1, BOOK.size()), new Random(2)).contains(BOOK.get(0)));
  }

  private static Set<Recipe> choose(List<Recipe> known, Random random) {
    Situation situation =
        new Situation(
            new CdfgDraft().finish(), 0, new FunctionState(new float[0], List.of(), 1, 1), 1);
    return Set.copyOf(
        new PolicyExplorer(new Opinions(known, null, 1, ""))
            .choose(() -> situation, BOOK, 4, random));
  }
}
