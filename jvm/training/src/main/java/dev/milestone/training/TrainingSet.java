package dev.milestone.training;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.lab.bench.FixedBooks;
import dev.milestone.lab.labels.LabelledUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Labels that are fit to train on, with the book in greedy order.
 *
 * @param units those with a tunable function, training and validation alike
 * @param facts how many facts each function has
 */
record TrainingSet(RecipeBook book, List<LabelledUnit> units, int facts) {
  private static final String WAY_OUT = "; label more with `milestone explore`";

  /** Checks the labels, and orders the book for the target that has the most training bytes. */
  static TrainingSet of(String source, RecipeBook book, List<LabelledUnit> labelled) {
    List<LabelledUnit> units =
        labelled.stream()
            .filter(
                unit ->
                    unit.stockTotal() > 0
                        && Arrays.stream(unit.stockBytes()).anyMatch(bytes -> bytes > 0))
            .toList();
    List<LabelledUnit> training = units.stream().filter(unit -> !unit.validation()).toList();
    if (training.isEmpty() || book.functionRecipes().isEmpty() || book.moduleRecipes().isEmpty()) {
      throw new MilestoneException(
          source + " holds no labelled function of a training project" + WAY_OUT);
    }
    int facts = training.get(0).facts()[0].length;
    for (LabelledUnit unit : units) {
      if (!fits(unit, book, facts)) {
        throw new MilestoneException(
            "in "
                + source
                + ", the labels of "
                + unit.name()
                + " do not fit its graph, the book or the other units' "
                + facts
                + " finite facts; label into a new database");
      }
    }
    Map<String, Long> bytes = new TreeMap<>();
    training.forEach(unit -> bytes.merge(unit.target(), unit.stockTotal(), Long::sum));
    String main = Collections.max(bytes.entrySet(), Map.Entry.comparingByValue()).getKey();
    FixedLists lists =
        new FixedLists(training.stream().filter(unit -> unit.target().equals(main)).toList());
    List<Integer> functionOrder = lists.functionOrder(book.functionRecipes().size());
    List<Integer> moduleOrder = lists.moduleOrder(book.moduleRecipes().size());
    return new TrainingSet(
        lists.ordered(book),
        units.stream().map(unit -> reordered(unit, functionOrder, moduleOrder)).toList(),
        facts);
  }

  List<LabelledUnit> training() {
    return units.stream().filter(unit -> !unit.validation()).toList();
  }

  /** The book in greedy order for each target that has training units. */
  FixedBooks fixedBooks() {
    Map<String, RecipeBook> books = new TreeMap<>();
    training().stream()
        .collect(Collectors.groupingBy(LabelledUnit::target))
        .forEach((target, alike) -> books.put(target, new FixedLists(alike).ordered(book)));
    return new FixedBooks(book, books);
  }

  private static boolean fits(LabelledUnit unit, RecipeBook book, int facts) {
    int functions = unit.graph().functions().size();
    return unit.stockBytes().length == functions
        && unit.bytes().length == functions
        && unit.facts().length == functions
        && unit.moduleTotals().length == book.moduleRecipes().size()
        && Arrays.stream(unit.bytes()).allMatch(row -> row.length == book.functionRecipes().size())
        && Arrays.stream(unit.facts())
            .allMatch(
                row ->
                    row.length == facts
                        && IntStream.range(0, facts).allMatch(i -> Float.isFinite(row[i])));
  }

  private static LabelledUnit reordered(
      LabelledUnit unit, List<Integer> functionOrder, List<Integer> moduleOrder) {
    return new LabelledUnit(
        unit.project(),
        unit.validation(),
        unit.target(),
        unit.name(),
        unit.graph(),
        unit.facts(),
        unit.stockBytes(),
        Arrays.stream(unit.bytes())
            .map(row -> functionOrder.stream().mapToInt(r -> row[r]).toArray())
            .toArray(int[][]::new),
        unit.stockTotal(),
        moduleOrder.stream().mapToLong(recipe -> unit.moduleTotals()[recipe]).toArray());
  }
}
