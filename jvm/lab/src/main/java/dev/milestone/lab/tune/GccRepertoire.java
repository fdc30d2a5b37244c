package dev.milestone.lab.tune;

import dev.milestone.core.plan.LoopActions;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.gcc.Switch;
import dev.milestone.lab.gcc.Switches;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** GCC's moves for speed, with the promises that its catalogue gives them. */
record GccRepertoire(Workshop workshop, TuneSettings settings) implements Repertoire {
  /** The openings come before any single switch, and roughly in their order. */
  private static final double OPENING = 24;

  /** Each opening, and each value of a setting, promises this much of the one before. */
  private static final double NEXT = 0.85;

  @Override
  public boolean reachesFunctions() {
    return false;
  }

  @Override
  public boolean allows(Recipe recipe) {
    return settings.allows(recipe);
  }

  @Override
  public Moves movesOf(Part part) {
    List<Move> moves = new ArrayList<>();
    double promise = OPENING;
    for (Recipe opening : Switches.openingsForSpeed()) {
      Recipe recipe = usable(opening, part);
      if (!recipe.isStock()) {
        moves.add(Move.opening(recipe, promise));
      }
      promise *= NEXT;
    }
    Map<String, List<Switch>> bySetting =
        Switches.all().stream()
            .filter(each -> each.forSpeed() > 0)
            .filter(each -> !usable(Recipe.parse(each.name()), part).isStock())
            .collect(
                Collectors.groupingBy(Switch::setting, LinkedHashMap::new, Collectors.toList()));
    bySetting.forEach(
        (setting, values) -> {
          LoopActions.Family family =
              new LoopActions.Family(setting, "", values.stream().map(Switch::name).toList());
          moves.add(new Move(family, Recipe.STOCK, values.get(0).forSpeed() * NEXT));
          for (int index = 0; index < values.size(); index++) {
            Switch value = values.get(index);
            moves.add(
                new Move(
                    family, Recipe.parse(value.name()), value.forSpeed() * Math.pow(NEXT, index)));
          }
        });
    return new Moves(moves);
  }

  /** The switches that the user allows, and that any of the part's files may take. */
  private Recipe usable(Recipe recipe, Part part) {
    return Switches.recipeOf(
        part.functions().keySet().stream()
            .flatMap(job -> ((GccJob) workshop.job(job)).allowed(recipe).actions().stream())
            .filter(name -> allows(Recipe.parse(name)))
            .toList());
  }
}
