package dev.milestone.lab.learn.labelling;

import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.learn.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One build to be measured.
 *
 * @param recipes those of the functions that get a label from it
 * @param everywhere the recipe, if every function of the hot files is to have the same
 */
record Trial(Map<Subject, Recipe> recipes, @Nullable Recipe everywhere) {
  /** With no function to label yet. */
  static Trial uniform(Recipe recipe) {
    return new Trial(new LinkedHashMap<>(), recipe);
  }

  /** As few trials as give each function all its recipes, in their order. */
  static List<Trial> mixing(Map<Subject, List<Recipe>> wanted) {
    List<Trial> trials = new ArrayList<>();
    wanted.forEach(
        (subject, recipes) -> {
          for (int index = 0; index < recipes.size(); index++) {
            if (index == trials.size()) {
              trials.add(new Trial(new LinkedHashMap<>(), null));
            }
            trials.get(index).recipes().put(subject, recipes.get(index));
          }
        });
    return trials;
  }

  /** By function, those of one module. */
  Map<String, Recipe> in(String module) {
    Map<String, Recipe> functions = new HashMap<>();
    recipes.forEach(
        (subject, recipe) -> {
          if (subject.module().equals(module)) {
            functions.put(subject.function(), recipe);
          }
        });
    return functions;
  }
}
