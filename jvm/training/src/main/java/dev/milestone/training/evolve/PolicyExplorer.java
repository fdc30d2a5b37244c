package dev.milestone.training.evolve;

import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Counsel;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.goal.Objective;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.labelling.Explorer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Lets the models choose what is measured next. Half of the recipes are the policy's own choices
 * under aims drawn at random, a quarter those that the predictor is least sure of, and a quarter
 * are random, so that what the models wrongly despise still gets labels.
 */
final class PolicyExplorer implements Explorer {
  private static final int SHORTLIST = 4;

  private static final List<Objective> OBJECTIVES =
      List.of(
          Objective.SPEED,
          Objective.SPEED,
          Objective.ENERGY,
          Objective.blend(0.1),
          Objective.blend(0.5),
          Objective.blend(0.9));

  private final Counsel counsel;

  PolicyExplorer(Counsel counsel) {
    this.counsel = counsel;
  }

  @Override
  public List<Recipe> choose(
      Supplier<Situation> situation, List<Recipe> open, int count, Random random) {
    Advice advice = counsel.advise(List.of(situation.get())).get(0);
    List<Recipe> left = new ArrayList<>(open);
    Collections.shuffle(left, random);
    List<Recipe> chosen = new ArrayList<>();
    for (int turn = random.nextInt(4); chosen.size() < count; turn++) {
      Recipe next =
          switch (turn % 4) {
            case 1 ->
                Collections.max(left, Comparator.comparingDouble(recipe -> doubt(advice, recipe)));
            case 3 -> left.get(0);
            default ->
                advice.shortlist(aim(random), SHORTLIST).stream()
                    .filter(left::contains)
                    .findFirst()
                    .orElse(left.get(0));
          };
      left.remove(next);
      chosen.add(next);
    }
    return chosen;
  }

  /** Nothing is less sure than a recipe that the models have never met. */
  private double doubt(Advice advice, Recipe recipe) {
    return counsel.book().contains(recipe)
        ? advice.forecast(recipe, Quantity.TIME).error()
        : Double.POSITIVE_INFINITY;
  }

  /** One aim in three has a budget, for size or for energy. */
  private static Aim aim(Random random) {
    double none = Double.POSITIVE_INFINITY;
    Figures limits =
        switch (random.nextInt(6)) {
          case 0 -> new Figures(none, random.nextDouble(0.7, 3), none);
          case 1 -> new Figures(none, none, random.nextDouble(0.6, 1));
          default -> Aim.NO_LIMITS;
        };
    return new Aim(OBJECTIVES.get(random.nextInt(OBJECTIVES.size())), limits);
  }
}
