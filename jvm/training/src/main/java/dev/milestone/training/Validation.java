package dev.milestone.training;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.search.FixedListProposer;
import dev.milestone.core.search.Proposer;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.inference.Embeddings;
import dev.milestone.inference.History;
import dev.milestone.inference.Policy;
import dev.milestone.lab.bench.FixedBooks;
import dev.milestone.lab.labels.LabelledUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Scores exported models on held-out units, through the same proposer that a compile uses. */
final class Validation {
  /** The proposers that one unit is played with. */
  private record Players(
      LabelledUnit unit, Proposer policy, Proposer shuffled, Proposer fixed, Proposer random) {}

  /** Gives each function its own list's recipes in turn. */
  private record Listed(List<List<Recipe>> lists, Recipe moduleRecipe) implements Proposer {
    @Override
    public List<Recipe> functionRecipes(Scoreboard board) {
      return lists.stream().map(list -> list.get(board.rounds())).toList();
    }
  }

  private final Policy policy;
  private final RecipeBook book;
  private final Random random;

  Validation(Policy policy, long seed) {
    this.policy = policy;
    book = policy.book();
    random = new Random(seed);
  }

  /** Scores each target that has validation units. */
  List<HeldOutScore> score(List<LabelledUnit> units, FixedBooks fixed) {
    List<HeldOutScore> scores = new ArrayList<>();
    for (String target :
        units.stream()
            .filter(LabelledUnit::validation)
            .map(LabelledUnit::target)
            .distinct()
            .sorted()
            .toList()) {
      List<Players> games =
          units.stream()
              .filter(unit -> unit.validation() && unit.target().equals(target))
              .map(unit -> players(unit, fixed.of(target)))
              .toList();
      scores.add(score("blind", games, this::playBlind, Validation::functionOracle));
      for (int rounds = 1; rounds <= Math.min(History.HORIZON, recipes()); rounds++) {
        int planned = rounds;
        String choice = rounds + (rounds == 1 ? " round" : " rounds");
        scores.add(
            score(
                choice,
                games,
                (unit, proposer) -> play(unit, proposer, planned),
                Validation::functionOracle));
      }
      scores.add(score("module", games, this::moduleSaving, Validation::moduleOracle));
    }
    return scores;
  }

  private int recipes() {
    return book.functionRecipes().size();
  }

  private Players players(LabelledUnit unit, RecipeBook fixed) {
    Embeddings embeddings = policy.embed(unit.graph(), unit.facts());
    List<List<Recipe>> shuffles = new ArrayList<>();
    for (int function = 0; function < embeddings.functions(); function++) {
      List<Recipe> list = new ArrayList<>(book.functionRecipes());
      Collections.shuffle(list, random);
      shuffles.add(list);
    }
    return new Players(
        unit,
        policy.proposer(embeddings),
        policy.proposer(embeddings.shuffled(random.nextLong())),
        new FixedListProposer(fixed),
        new Listed(
            shuffles, book.moduleRecipes().get(random.nextInt(book.moduleRecipes().size()))));
  }

  private static HeldOutScore score(
      String choice,
      List<Players> games,
      ToLongBiFunction<LabelledUnit, Proposer> saving,
      ToLongFunction<LabelledUnit> oracle) {
    double[] learned = ratios(games, game -> saving.applyAsLong(game.unit(), game.policy()));
    double[] fixed = ratios(games, game -> saving.applyAsLong(game.unit(), game.fixed()));
    return new HeldOutScore(
        games.get(0).unit().target(),
        choice,
        learned.length,
        (int)
            games.stream()
                .flatMapToInt(game -> Arrays.stream(game.unit().stockBytes()))
                .filter(bytes -> bytes > 0)
                .count(),
        percentSaved(learned),
        percentSaved(ratios(games, game -> saving.applyAsLong(game.unit(), game.shuffled()))),
        percentSaved(fixed),
        percentSaved(ratios(games, game -> saving.applyAsLong(game.unit(), game.random()))),
        percentSaved(ratios(games, game -> oracle.applyAsLong(game.unit()))),
        IntStream.range(0, fixed.length)
            .mapToDouble(i -> 100 * (fixed[i] - learned[i]))
            .min()
            .orElseThrow());
  }

  /** Each project's bytes as a ratio to stock's, in the order of the projects' names. */
  private static double[] ratios(List<Players> games, ToLongFunction<Players> saving) {
    Map<String, long[]> projects = new TreeMap<>();
    for (Players game : games) {
      long[] sums = projects.computeIfAbsent(game.unit().project(), project -> new long[2]);
      sums[0] += saving.applyAsLong(game);
      sums[1] += game.unit().stockTotal();
    }
    return projects.values().stream().mapToDouble(sums -> 1 - (double) sums[0] / sums[1]).toArray();
  }

  private static double percentSaved(double[] ratios) {
    return 100 * (1 - StatUtils.geometricMean(ratios));
  }

  private long play(LabelledUnit unit, Proposer proposer, int rounds) {
    Scoreboard board = new Scoreboard(unit.stockBytes(), rounds);
    while (board.roundsLeft() > 0) {
      List<Recipe> tried = proposer.functionRecipes(board);
      board.add(tried, lookUp(unit, tried));
    }
    return IntStream.range(0, board.functions())
        .mapToLong(f -> board.stockBytes(f) - board.bestBytes(f))
        .sum();
  }

  /** Losses count, but the search takes a function that breaks a limit back to stock. */
  private long playBlind(LabelledUnit unit, Proposer proposer) {
    int[] bytes = lookUp(unit, proposer.firstChoices(new Scoreboard(unit.stockBytes(), 1)));
    return IntStream.range(0, bytes.length)
        .filter(function -> bytes[function] != Scoreboard.REJECTED)
        .mapToLong(function -> unit.stockBytes()[function] - bytes[function])
        .sum();
  }

  private int[] lookUp(LabelledUnit unit, List<Recipe> tried) {
    int[] bytes = unit.stockBytes().clone();
    for (int function = 0; function < bytes.length; function++) {
      if (bytes[function] > 0 && !tried.get(function).isStock()) {
        bytes[function] =
            unit.bytes()[function][book.functionRecipes().indexOf(tried.get(function))];
      }
    }
    return bytes;
  }

  private long moduleSaving(LabelledUnit unit, Proposer proposer) {
    Recipe recipe = proposer.moduleRecipe();
    return recipe.isStock() ? 0 : ModuleHead.savedBytes(unit, book.moduleRecipes().indexOf(recipe));
  }

  private static long functionOracle(LabelledUnit unit) {
    return IntStream.range(0, unit.stockBytes().length)
        .filter(function -> unit.stockBytes()[function] > 0)
        .mapToLong(
            f ->
                Math.max(
                    0, unit.stockBytes()[f] - Arrays.stream(unit.bytes()[f]).min().orElseThrow()))
        .sum();
  }

  private static long moduleOracle(LabelledUnit unit) {
    return IntStream.range(0, unit.moduleTotals().length)
        .mapToLong(r -> ModuleHead.savedBytes(unit, r))
        .max()
        .orElseThrow();
  }
}
