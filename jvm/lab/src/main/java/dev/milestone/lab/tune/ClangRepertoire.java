package dev.milestone.lab.tune;

import dev.milestone.core.host.Host;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.CountingActions;
import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.ScalarActions;
import dev.milestone.core.plan.Sites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The moves among the plugin's actions. */
record ClangRepertoire(
    Workshop workshop, Survey survey, TuneSettings settings, Predictions predictions)
    implements Repertoire {
  /**
   * Families of actions on a function: a promise, and the actions from the likeliest on. A plus
   * joins those that only pay together. The promises are round figures, set by judgement.
   */
  private static final String FOR_FUNCTIONS =
      """
      3 keep-cmov+more-selects+no-hoisting no-cmov+no-selects
      2 keep-cmov no-cmov
      2 no-late-unrolling more-partial-unrolling
      1.5 more-selects no-selects few-selects
      1.5 align-loops-32 align-loops-64
      1.5 align-targets-32 align-targets-16
      1.5 layout-by-distance rotate-by-cost
      1.5 no-loop-vectoriser widest-vectors
      1.5 no-lsr lsr-by-registers lsr-if-cheaper
      1.2 no-scheduler order-by-pressure order-by-parallelism
      1.2 no-tail-duplication more-tail-duplication
      1.2 no-condition-merging merge-conditions
      1.2 duplicate-dispatch
      1.5 no-slp
      1.2 no-hoisting
      1.2 no-sinking
      1 no-unswitch more-unswitching
      1 no-jump-threading more-threading
      1 no-jump-tables
      1 more-full-unrolling no-full-unrolling
      1 no-licm
      1 no-idiom
      0.8 no-indvars
      0.8 no-machine-licm
      0.8 no-machine-sink
      0.8 no-branch-folding
      0.8 no-load-pre
      0.8 split-for-size
      0.6 no-gvn
      0.6 no-reassociate
      0.6 allocate-backwards
      0.6 no-lea-fixup
      0.6 no-shrink-wrap
      0.6 no-instruction-sinking
      0.6 no-ifcvt
      """;

  private static final String INLINING = "1 inline-1000 inline-2500 inline-500 inline-100";

  /** Each action of a family, and each opening, promises this much of the one before. */
  private static final double NEXT = 0.85;

  /** The first opening comes before any change to it, and the last before most. */
  private static final double OPENING = 12;

  /** The policy's shortlist comes before every opening and in its order, whatever the draw. */
  private static final double ADVISED = 64;

  private static final double NEXT_ADVISED = 0.6;

  private static final double ON_NESTS = 4;

  /** Recipes for nests that are drawn at random take turns with the other actions. */
  private static final int JUMPS = 60;

  private static final double JUMP = 3;
  private static final double NEXT_JUMP = 0.98;

  /** What is left of those promises where no loop is straight. */
  private static final double UNFIT = 0.08;

  /** Hints on single loops are for functions with at most so many. */
  private static final int MOST_LOOPS = 8;

  @Override
  public boolean reachesFunctions() {
    return true;
  }

  @Override
  public boolean allows(Recipe recipe) {
    return settings.allows(recipe);
  }

  @Override
  public Moves movesOf(Part part) {
    List<Move> moves = new ArrayList<>();
    String first = part.functions().keySet().iterator().next();
    Host host = workshop.job(first).inClang().host();
    if (part.isWhole()) {
      if (part.functions().keySet().stream().anyMatch(survey.counts()::containsKey)) {
        add(moves, Move.LIKELY + " " + CountingActions.USE_PROFILE);
      }
      if (host.sizeLevel() > 0) {
        add(moves, Move.LIKELY + " " + ScalarActions.FOR_SPEED);
      }
      add(moves, INLINING);
    } else {
      double promise = ADVISED;
      for (Recipe recipe : predictions.shortlistOf(part)) {
        moves.add(Move.opening(recipe, promise));
        promise *= NEXT_ADVISED;
      }
      FOR_FUNCTIONS.lines().forEach(line -> add(moves, line));
      addLoopMoves(moves, part);
      if (survey.counts().containsKey(first)) {
        add(moves, "3 " + CountingActions.NO_PROFILE);
      }
    }
    return new Moves(
        moves.stream()
            .filter(move -> allows(move.adds()) && allows(Recipe.parse(move.family().requires())))
            .filter(
                move ->
                    move.adds().actions().stream()
                        .allMatch(
                            name ->
                                Catalogue.action(name).needs().areMet(host.facts().triple(), true)))
            .toList());
  }

  private void addLoopMoves(List<Move> moves, Part part) {
    Loops loops = Loops.NONE;
    for (Map.Entry<String, List<String>> job : part.functions().entrySet()) {
      for (String function : job.getValue()) {
        loops = loops.plus(workshop.job(job.getKey()).loops(function));
      }
    }
    // Restructuring pays in numeric code, and seldom where loops are full of branches.
    double straight = loops.straightWork() / Math.max(1, loops.work());
    double fit = Math.min(1, Math.max(UNFIT, 2.5 * straight * straight));
    double promise = OPENING;
    for (Recipe opening : LoopActions.openings()) {
      moves.add(Move.opening(opening, fit * promise));
      promise = ON_NESTS + (promise - ON_NESTS) * NEXT;
    }
    List<Move> onNests = new ArrayList<>();
    LoopActions.families().forEach(family -> add(onNests, family, fit * ON_NESTS));
    moves.addAll(onNests);
    if (part.isDominant()) {
      addJumps(moves, new Moves(onNests), fit);
    }
    boolean isSimple = part.size() == 1 && loops.count() > 1 && loops.count() <= MOST_LOOPS;
    for (int loop = 1; isSimple && loop <= loops.count(); loop++) {
      int site = loop;
      List<String> hints =
          LoopActions.hints().stream().map(hint -> Sites.onLoop(hint, site)).toList();
      add(moves, new LoopActions.Family("hint on loop " + loop, "", hints), 0.5);
    }
  }

  /** Some of Polly's choices pay only together, and no climb of single steps gets there. */
  private void addJumps(List<Move> moves, Moves onNests, double fit) {
    Random random = new Random(settings.run().seed());
    double promise = fit * JUMP;
    for (int left = JUMPS; left > 0; ) {
      Recipe recipe = onNests.sample(random);
      if (recipe.actions().contains(LoopActions.POLLY)) {
        moves.add(Move.opening(recipe, promise));
        promise *= NEXT_JUMP;
        left--;
      }
    }
  }

  private static void add(List<Move> moves, String line) {
    List<String> words = List.of(line.split(" ", -1));
    List<String> choices = words.subList(1, words.size());
    List<String> actions =
        choices.stream().flatMap(choice -> Stream.of(choice.split("\\+", -1))).toList();
    add(
        moves,
        new LoopActions.Family(words.get(1), "", actions),
        choices,
        Double.parseDouble(words.get(0)));
  }

  private static void add(List<Move> moves, LoopActions.Family family, double promise) {
    add(moves, family, family.actions(), promise);
  }

  private static void add(
      List<Move> moves, LoopActions.Family family, List<String> choices, double promise) {
    moves.add(new Move(family, Recipe.STOCK, promise * NEXT));
    for (int index = 0; index < choices.size(); index++) {
      moves.add(
          new Move(
              family,
              Recipe.parse(choices.get(index).replace('+', ' ')),
              promise * Math.pow(NEXT, index)));
    }
  }
}
