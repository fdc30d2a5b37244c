package dev.milestone.lab.labels;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Proposes recipes worth measuring. It takes the measured recipes that complement each other best,
 * and gives each the few further actions that would add most if gains simply added up.
 */
final class RecipeBreeder {
  private static final int NEW_ACTIONS = 3;

  /** An action must promise this share of the bytes, which keeps noise out of recipes. */
  private static final double LEAST_GAIN = 0.00005;

  private RecipeBreeder() {}

  /** Each action alone, which is where breeding starts. */
  static List<Recipe> singles(String triple) {
    return Catalogue.functionActions().stream()
        .filter(action -> action.needs().areMet(triple, true))
        .map(Action::name)
        .map(Recipe::parse)
        .toList();
  }

  /** Up to this many recipes that the table, which must hold the singles, lacks. */
  static Set<Recipe> breed(GainTable table, int count) {
    Set<Recipe> children = new LinkedHashSet<>();
    Cover cover = new Cover(table.functions());
    Map<Recipe, float[]> parents = new LinkedHashMap<>(table.columns());
    for (int tries = 0; tries < 3 * count && children.size() < count; tries++) {
      Map.Entry<Recipe, float[]> child = cover.bestOf(parents);
      for (int added = 0; added < NEW_ACTIONS; added++) {
        Map.Entry<Recipe, float[]> longer = cover.bestOf(extensions(table, child));
        if (cover.gainOf(longer.getValue()) > cover.gainOf(child.getValue()) + LEAST_GAIN) {
          child = longer;
        }
      }
      float[] measured = table.columns().get(child.getKey());
      cover.add(measured == null ? child.getValue() : measured);
      if (measured == null) {
        children.add(child.getKey());
      }
    }
    return children;
  }

  private static Map<Recipe, float[]> extensions(
      GainTable table, Map.Entry<Recipe, float[]> parent) {
    Map<Recipe, float[]> extensions = new LinkedHashMap<>();
    extensions.put(parent.getKey(), parent.getValue());
    for (Recipe single : table.columns().keySet()) {
      if (single.actions().size() == 1 && fitsIn(parent.getKey().actions(), single.toString())) {
        float[] sum = table.column(single).clone();
        for (int index = 0; index < sum.length; index++) {
          sum[index] += parent.getValue()[index];
        }
        extensions.put(inOrder(parent.getKey().plus(single).actions()), sum);
      }
    }
    return extensions;
  }

  /** The gains of two settings of one thing cannot add up. */
  static boolean fitsIn(List<String> actions, String action) {
    return actions.stream()
        .map(Catalogue::action)
        .noneMatch(Catalogue.action(action)::competesWith);
  }

  /** The recipe, with those of the further actions that fit in. */
  static Recipe completed(Recipe recipe, Recipe further) {
    return recipe.plus(
        new Recipe(
            further.actions().stream()
                .filter(action -> fitsIn(recipe.actions(), action))
                .toList()));
  }

  /** In the order of the catalogue, so that the same actions make the same recipe. */
  static Recipe inOrder(List<String> actions) {
    return new Recipe(
        Catalogue.functionActions().stream().map(Action::name).filter(actions::contains).toList());
  }
}
