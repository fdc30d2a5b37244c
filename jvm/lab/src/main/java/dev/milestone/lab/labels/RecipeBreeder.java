package dev.milestone.lab.labels;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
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
  static List<Recipe> singles() {
    return Catalogue.functionActions().stream().map(Action::name).map(Recipe::parse).toList();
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
    List<Recipe> singles = singles();
    Map<Recipe, float[]> extensions = new LinkedHashMap<>();
    extensions.put(parent.getKey(), parent.getValue());
    for (Recipe single : singles) {
      if (parent.getKey().actions().stream().noneMatch(old -> overlap(old, single.toString()))) {
        float[] sum = table.column(single).clone();
        for (int index = 0; index < sum.length; index++) {
          sum[index] += parent.getValue()[index];
        }
        List<String> actions = new ArrayList<>(parent.getKey().plus(single).actions());
        actions.sort(Comparator.comparing(name -> singles.indexOf(Recipe.parse(name))));
        extensions.put(new Recipe(actions), sum);
      }
    }
    return extensions;
  }

  /** Two settings of one thing, whose gains cannot add up. */
  private static boolean overlap(String one, String other) {
    return one.startsWith(other)
        || other.startsWith(one)
        || (Catalogue.action(one).kind() == Action.Kind.INLINING
            && Catalogue.action(other).kind() == Action.Kind.INLINING);
  }
}
