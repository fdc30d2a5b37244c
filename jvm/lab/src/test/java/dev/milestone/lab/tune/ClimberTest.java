package dev.milestone.lab.tune;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ClimberTest {
  private static final List<String> ACTIONS =
      List.of(
          "no-lsr",
          "no-gvn",
          "no-slp",
          "no-licm",
          "no-idiom",
          "no-indvars",
          "no-unswitch",
          "no-sinking",
          "no-hoisting",
          "no-selects");

  /** Climbs for 60 trials on a simulated part, whose time is a product of its actions' factors. */
  private static Recipe climb(Map<String, Double> factors, double noise, long seed) {
    List<Move> moves = new ArrayList<>();
    for (String action : ACTIONS) {
      LoopActions.Family family = new LoopActions.Family(action, "", List.of(action));
      moves.add(new Move(family, Recipe.parse(action), 1));
      moves.add(new Move(family, Recipe.STOCK, 0.8));
    }
    Random random = new Random(seed);
    Climber climber =
        new Climber(
            new Moves(moves),
            new Experience(),
            random,
            "stock",
            new Climber.Time("stock", 1, noise * noise / 9));
    for (int trial = 0; trial < 60; trial++) {
      Climber.Proposal proposal = climber.next().orElse(climber.rest());
      double seconds = Math.exp(noise * random.nextGaussian());
      for (String action : proposal.recipe().actions()) {
        seconds *= factors.getOrDefault(action, 1.06);
      }
      climber.tell(
          proposal,
          proposal.recipe().toString(),
          new Climber.Time("binary " + trial, seconds, noise * noise));
    }
    return climber.leader().recipe;
  }

  @Test
  void itCombinesTheActionsThatPayInSpiteOfNoise() {
    Map<String, Double> factors = Map.of("no-gvn", 0.9, "no-sinking", 0.85, "no-selects", 0.92);
    long found =
        IntStream.range(0, 100)
            .filter(
                seed -> Set.copyOf(climb(factors, 0.02, seed).actions()).equals(factors.keySet()))
            .count();
    assertTrue(found >= 95, found + " of 100");
  }

  @Test
  void aLuckyRunSeldomDisplacesStock() {
    long fooled =
        IntStream.range(0, 100).filter(seed -> !climb(Map.of(), 0.05, seed).isStock()).count();
    assertTrue(fooled <= 10, fooled + " of 100");
  }

  @Test
  void aBinaryThatIsToldTwiceCountsOnce() {
    Move move = Move.opening(Recipe.parse("no-lsr"), 1);
    Climber climber =
        new Climber(
            new Moves(List.of(move)),
            new Experience(),
            new Random(1),
            "stock",
            new Climber.Time("stock", 1, 1e-4));
    Climber.Proposal proposal = climber.next().orElseThrow();
    climber.tell(proposal, "other", new Climber.Time("one", 0.99, 1e-4));
    for (int again = 0; again < 20; again++) {
      climber.tell(proposal, "other", new Climber.Time("one", 0.99, 1e-4));
    }
    assertEquals(Recipe.STOCK, climber.leader().recipe);
    assertEquals(Optional.empty(), climber.next());
  }
}
