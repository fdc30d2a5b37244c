package dev.milestone.lab.gcc;

import dev.milestone.core.plan.Recipe;
import dev.milestone.core.recommend.RecipeSpace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The recipes for size of one file. Likely switches are drawn first, and each in its turn. */
final class SwitchSpace implements RecipeSpace {
  /** What is left of a switch's weight once it has been drawn. */
  private static final double AFTER_A_TURN = 0.03;

  /** Unlikely switches seldom change the code, so a step takes them until they weigh this much. */
  private static final double STEP = 3;

  private static final int MOST_CHANGES = 3;

  private final GccFile file;
  private final Map<String, Double> weights = new LinkedHashMap<>();
  private final Map<String, Double> priors = new LinkedHashMap<>();

  SwitchSpace(GccFile file) {
    this.file = file;
    for (Switch each : Switches.all()) {
      Recipe alone = Recipe.parse(each.name());
      if (each.forSize() > 0 && file.allowed(alone).equals(alone)) {
        priors.put(each.name(), each.forSize());
        weights.put(each.name(), each.forSize() * each.forSize());
      }
    }
  }

  boolean isEmpty() {
    return weights.isEmpty();
  }

  @Override
  public Recipe sample(Random random) {
    List<Recipe> openings = Switches.openingsForSize();
    return neighbour(openings.get(random.nextInt(openings.size())), random);
  }

  @Override
  public Recipe neighbour(Recipe recipe, Random random) {
    List<String> names = new ArrayList<>(recipe.actions());
    double step = 0;
    for (int changes = 0; changes < MOST_CHANGES && step < STEP; changes++) {
      String name = action(random);
      step += priors.getOrDefault(name, 0.0);
      if (!names.remove(name)) {
        names.add(name);
      }
    }
    return repair(names);
  }

  @Override
  public String action(Random random) {
    double total = 0;
    String chosen = "";
    for (Map.Entry<String, Double> each : weights.entrySet()) {
      total += each.getValue();
      chosen = random.nextDouble() * total < each.getValue() ? each.getKey() : chosen;
    }
    String drawn = chosen;
    double sum = total;
    weights.replaceAll((name, weight) -> (name.equals(drawn) ? AFTER_A_TURN : 1) * weight / sum);
    return drawn;
  }

  @Override
  public Recipe repair(List<String> actions) {
    return file.allowed(new Recipe(actions));
  }
}
