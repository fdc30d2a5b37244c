package dev.milestone.training.forecast;

import dev.milestone.core.features.FeatureSet;
import dev.milestone.core.features.FunctionState;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.goal.Figures;
import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.NodeField;
import dev.milestone.core.graph.NodeTrait;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.learn.Label;
import dev.milestone.lab.learn.Specimen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Made-up labels. In each function's deepest loop a load feeds an add or a multiply, which shows
 * only in a data edge, and decides whether ADDS or MULTIPLIES is fast; a shallow loop has it the
 * other way round. The loop's row of features decides whether COOL saves energy.
 */
final class PlantedSpecimens {
  static final Recipe ADDS = Recipe.parse("adds");
  static final Recipe MULTIPLIES = Recipe.parse("multiplies");
  static final Recipe MILD = Recipe.parse("mild");
  static final Recipe SMALL = Recipe.parse("small");
  static final Recipe COOL = Recipe.parse("cool");
  static final List<Recipe> BOOK = List.of(ADDS, COOL, MILD, MULTIPLIES, SMALL);

  private static final double NOISE = 0.02;

  private PlantedSpecimens() {}

  static Figures truth(Recipe recipe, boolean feedsAdd, boolean cools) {
    if (recipe.equals(ADDS) || recipe.equals(MULTIPLIES)) {
      return recipe.equals(ADDS) == feedsAdd ? new Figures(0.4, 3, 0.6) : new Figures(1.6, 3, 1.6);
    }
    if (recipe.equals(COOL)) {
      return new Figures(1.1, 1, cools ? 0.35 : 1.2);
    }
    return recipe.equals(MILD) ? new Figures(0.75, 1.2, 0.8) : new Figures(1.3, 0.5, 1.3);
  }

  /** Train functions lack a third of their labels. */
  static List<Specimen> of(Split split, int count) {
    Random random = new Random(split.ordinal());
    List<Specimen> specimens = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      boolean feedsAdd = random.nextBoolean();
      boolean cools = random.nextBoolean();
      Map<Recipe, Label> labels = new HashMap<>();
      for (Recipe recipe : BOOK) {
        Figures truth = truth(recipe, feedsAdd, cools);
        double noise = Math.exp(NOISE * random.nextGaussian());
        Figures ratios =
            new Figures(truth.seconds() * noise, truth.bytes(), truth.joules() * noise);
        if (split != Split.TRAIN || random.nextInt(3) > 0) {
          labels.put(recipe, new Label(ratios, NOISE, null, Double.NaN));
        }
      }
      Situation situation = situation(feedsAdd, cools, random.nextInt(3));
      specimens.add(
          specimen(split + "" + index, Specimen.Kind.GENERATED, split, situation, labels));
    }
    return specimens;
  }

  static Specimen specimen(
      String name,
      Specimen.Kind kind,
      Split split,
      Situation situation,
      Map<Recipe, Label> labels) {
    return new Specimen(name, kind, split, 1, situation, situation.stock(), labels);
  }

  static Situation situation(boolean feedsAdd, boolean cools, int padding) {
    CdfgDraft draft = new CdfgDraft();
    addLoop(draft, 1, !feedsAdd, padding);
    addLoop(draft, 3, feedsAdd, 0);
    draft.endFunction("f", 0, 0);
    float[] loop = new float[FeatureSet.LOOP_WIDTH];
    loop[FeatureSet.loopColumn("work_share")] = 100;
    for (String column : List.of("streams", "arrays", "lines_0", "unit_loads_0")) {
      loop[FeatureSet.loopColumn(column)] = cools ? 8 : 1;
    }
    FunctionState state =
        new FunctionState(new float[FeatureSet.FUNCTION_WIDTH], List.of(loop), 100, 1);
    return new Situation(draft.finish(), 0, state, 200);
  }

  private static void addLoop(CdfgDraft draft, int depth, boolean feedsAdd, int padding) {
    int load = draft.addNode(Opcode.LOAD, TypeClass.I32);
    int add = draft.addNode(Opcode.ADD, TypeClass.I32);
    int multiply = draft.addNode(Opcode.MUL, TypeClass.I32);
    for (int extra = 0; extra < padding; extra++) {
      draft.addNode(Opcode.STORE, TypeClass.VOID);
    }
    int branch = draft.addNode(Opcode.BR, TypeClass.VOID);
    draft.mark(load, NodeTrait.BLOCK_ENTRY.mask());
    for (int node = load; node <= branch; node++) {
      draft.set(node, NodeField.LOOP_DEPTH, depth);
      draft.addControl(node, node == branch ? load : node + 1);
    }
    draft.addData(load, feedsAdd ? add : multiply);
  }
}
