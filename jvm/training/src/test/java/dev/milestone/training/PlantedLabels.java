package dev.milestone.training;

import dev.milestone.core.graph.CdfgDraft;
import dev.milestone.core.graph.Opcode;
import dev.milestone.core.graph.TypeClass;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.search.Scoreboard;
import dev.milestone.lab.labels.LabelledUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Made-up labels with rules that only the whole network can follow. Each function has a load, an
 * add and a multiply. Whether the load feeds the add or the multiply shows only in a data edge, and
 * with one fact it decides which of four recipes saves 10%. Under the hidden rule the code says
 * nothing: only what "probe" saves tells which of the four saves 25%.
 */
final class PlantedLabels {
  static final RecipeBook BOOK =
      new RecipeBook(
          Stream.of("a", "b", "c", "d", "probe", "broken").map(Recipe::parse).toList(),
          Stream.of("stock", "merge", "outline").map(Recipe::parse).toList());

  static final int FACTS = 2;
  static final int STOCK_BYTES = 200;

  private PlantedLabels() {}

  /** Six projects, the last two held out. Half of the units are "wide", and gain from outlining. */
  static List<LabelledUnit> units(boolean hidden) {
    Random random = new Random(1);
    List<LabelledUnit> units = new ArrayList<>();
    for (int index = 0; index < 48; index++) {
      units.add(unit(random, index / 8, index % 2 == 0, hidden));
    }
    return units;
  }

  private static LabelledUnit unit(Random random, int project, boolean wide, boolean hidden) {
    int functions = 20;
    CdfgDraft draft = new CdfgDraft();
    float[][] facts = new float[functions][];
    int[][] bytes = new int[functions][BOOK.functionRecipes().size()];
    for (int function = 0; function < functions; function++) {
      boolean feedsAdd = random.nextBoolean();
      int fact = random.nextInt(2);
      addFunction(draft, feedsAdd, random.nextInt(3));
      facts[function] = new float[] {fact, wide ? 1 : 0};
      Arrays.fill(bytes[function], STOCK_BYTES + 4);
      bytes[function][5] = Scoreboard.REJECTED;
      if (hidden) {
        int winner = random.nextInt(4);
        bytes[function][4] = STOCK_BYTES - 6 - 12 * winner;
        bytes[function][winner] = 150;
      } else {
        bytes[function][2 * fact + (feedsAdd ? 1 : 0)] = 180;
      }
    }
    int[] stock = new int[functions];
    Arrays.fill(stock, STOCK_BYTES);
    long total = (long) functions * STOCK_BYTES;
    long[] moduleTotals = {total, total - 40, wide ? total - 200 : total + 200};
    return new LabelledUnit(
        "project" + project,
        project >= 4,
        "x86_64",
        "a.c",
        draft.finish(),
        facts,
        stock,
        bytes,
        total,
        moduleTotals);
  }

  static void addFunction(CdfgDraft draft, boolean feedsAdd, int padding) {
    int load = draft.addNode(Opcode.LOAD, TypeClass.I32);
    int add = draft.addNode(Opcode.ADD, TypeClass.I32);
    int multiply = draft.addNode(Opcode.MUL, TypeClass.I32);
    for (int extra = 0; extra < padding; extra++) {
      draft.addNode(Opcode.STORE, TypeClass.VOID);
    }
    int ret = draft.addNode(Opcode.RET, TypeClass.VOID);
    for (int node = load; node < ret; node++) {
      draft.addControl(node, node + 1);
    }
    draft.addData(load, feedsAdd ? add : multiply);
    draft.endFunction("f" + load, 0, 0);
  }
}
