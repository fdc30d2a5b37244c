package dev.milestone.core.forecast;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One function: what the models advise, and what came of the recipes that were compiled. */
final class Menu {
  /** A smaller predicted gain is not worth a candidate, unless size counts. */
  private static final double WORTH_TRYING = 0.95;

  /** Below effort=max, only a large predicted gain takes the policy past its first few picks. */
  private static final int FIRST_FEW = 3;

  private static final double WORTH_PURSUING = 0.85;

  private static final int AFFINE_NEST = FeatureSet.loopColumn("affine_nest");

  final Situation situation;

  /** Its expected share of the module's run. */
  final double share;

  private final Advice advice;
  private final @Nullable Usual usual;
  private final boolean mayVectorise;

  /** Stock stands for a recipe that broke a limit or did not do its work. */
  private final Map<Recipe, Offer> compiled = new HashMap<>();

  private @Nullable Recipe pinned;

  Menu(
      Situation situation,
      double share,
      Advice advice,
      @Nullable Usual usual,
      boolean mayVectorise) {
    this.mayVectorise = mayVectorise;
    this.situation = situation;
    this.share = share;
    this.advice = advice;
    this.usual = isAffineNest(situation) ? null : usual;
  }

  /** The same function, as if it were all that ran. */
  Menu alone() {
    return new Menu(situation, 1, advice, usual, mayVectorise);
  }

  /** The usual recipe gains nothing on these, and moving a tight loop can cost several per cent. */
  private static boolean isAffineNest(Situation situation) {
    List<float[]> loops = situation.stock().loops();
    return !loops.isEmpty() && loops.get(0)[AFFINE_NEST] > 0;
  }

  /**
   * The policy's choices that promise something, best first. Under a budget they are for the goal,
   * for the budget alone and for the objective alone in turn, since other functions may make up for
   * this one or need it to. One that stock misses has all but two of the places first.
   */
  List<Recipe> wishes(Terms terms, int count, boolean isThorough) {
    if (pinned != null) {
      return List.of();
    }
    List<Terms> leanings = new ArrayList<>(List.of(terms));
    if (terms.limits(Quantity.TIME) || terms.limits(Quantity.ENERGY)) {
      leanings.add(terms.freelyFor(terms.allOut().objective()));
    }
    if (terms.limits().bytes() <= 1) {
      leanings.add(terms.freelyFor(Objective.SIZE));
    }
    if (leanings.size() > 1) {
      leanings.add(terms.freelyFor(terms.objective()));
    }
    List<List<Recipe>> lists = new ArrayList<>();
    for (Terms leaning : leanings) {
      lists.add(promising(leaning, leanings, count, isThorough));
    }
    List<Recipe> wishes = new ArrayList<>();
    if (terms.needsGain()) {
      List<Recipe> fastest = lists.get(1);
      wishes.addAll(fastest.subList(0, Math.min(fastest.size(), Math.max(1, count - 2))));
    }
    for (int rank = 0; rank < count; rank++) {
      for (List<Recipe> list : lists) {
        if (rank < list.size() && wishes.size() < count && !wishes.contains(list.get(rank))) {
          wishes.add(list.get(rank));
        }
      }
    }
    // Its bytes must be measured. Where no other recipe wins, the first candidate is then the plan.
    if (usual != null
        && wishes.size() < count
        && (terms.objective().size() == 0 || terms.needsGain())
        && terms.freelyFor(Objective.SPEED).cost(predicted(usual.recipe()), share) < 0) {
      wishes.add(0, usual.recipe());
    }
    return wishes;
  }

  private List<Recipe> promising(
      Terms leaning, List<Terms> leanings, int count, boolean isThorough) {
    List<Recipe> picks = advice.shortlist(leaning.aim(situation.bytes(), share), count);
    boolean isPressed = leanings.get(0).needsGain() && isAffineNest(situation);
    List<Recipe> recipes = new ArrayList<>();
    for (int rank = 0; rank < picks.size(); rank++) {
      Offer offer = picks.get(rank).isStock() ? Offer.STOCK : predicted(picks.get(rank));
      double ratio = Math.min(offer.time().ratio(), offer.energy().ratio());
      // Under a budget that stock misses, a nest tries all that might meet it.
      boolean promises = isPressed && ratio < 1;
      for (Terms terms : leanings) {
        promises |=
            terms.cost(offer, share, 0) < 0
                && (terms.objective().size() > 0 || ratio < WORTH_TRYING);
      }
      if (promises
          && !isUsual(offer.recipe())
          && (mayVectorise || !forcesVectors(offer.recipe()))
          && (isThorough || isPressed || rank < FIRST_FEW || ratio < WORTH_PURSUING)) {
        recipes.add(offer.recipe());
      }
    }
    return recipes;
  }

  /** These hints act as a pragma would, in spite of -fno-vectorize. */
  private static boolean forcesVectors(Recipe recipe) {
    for (String action : recipe.actions()) {
      if (action.startsWith("vectorise-") || action.startsWith("interleave-")) {
        return true;
      }
    }
    return false;
  }

  /** Stock, the usual recipe and these, each by the best that is known of it. */
  List<Offer> offers(List<Recipe> wishes) {
    if (pinned != null) {
      return List.of(pinned.isStock() ? Offer.STOCK : predicted(pinned));
    }
    List<Offer> offers = new ArrayList<>(List.of(Offer.STOCK));
    if (usual != null && !wishes.contains(usual.recipe())) {
      offers.add(predicted(usual.recipe()));
    }
    for (Recipe recipe : wishes) {
      offers.add(isCompiled(recipe) ? compiled.get(recipe) : predicted(recipe));
    }
    return offers;
  }

  void pin(Recipe recipe) {
    pinned = recipe;
  }

  boolean isUsual(Recipe recipe) {
    return usual != null && usual.recipe().equals(recipe);
  }

  boolean isCompiled(Recipe recipe) {
    return compiled.containsKey(recipe);
  }

  void reject(Recipe recipe) {
    compiled.put(recipe, Offer.STOCK);
  }

  /** Keeps the measured growth, and the scorer's time, which the energy follows. */
  void accept(Recipe recipe, int growth, Forecast time) {
    Offer before = predicted(recipe);
    double correction = time.ratio() / before.time().ratio();
    double error = before.energy().error() * time.error() / Math.max(1e-9, before.time().error());
    Forecast energy = new Forecast(before.energy().ratio() * correction, error);
    compiled.put(recipe, new Offer(recipe, growth, time, energy, before.usual()));
  }

  Offer predicted(Recipe recipe) {
    return new Offer(
        recipe,
        situation.bytes() * (advice.forecast(recipe, Quantity.SIZE).ratio() - 1),
        advice.forecast(recipe, Quantity.TIME),
        advice.forecast(recipe, Quantity.ENERGY),
        isUsual(recipe) ? usual : null);
  }
}
