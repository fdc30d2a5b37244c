package dev.milestone.lab.labels;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.core.search.Baseline;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.labels.LabelStore.Result;
import dev.milestone.lab.labels.LabelStore.StoredUnit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What training reads: the book, and the train and validation units that have all its labels. */
public record LabelSet(RecipeBook book, List<LabelledUnit> units) {
  public static LabelSet read(Path database) {
    try (LabelStore store = LabelStore.open(database)) {
      RecipeBook book = store.book();
      List<LabelledUnit> units = new ArrayList<>();
      for (StoredUnit unit : store.units()) {
        Map<UniformPlan, Result> results = store.results(unit);
        if (unit.split() != Split.TEST
            && unit.hasCode()
            && results.keySet().containsAll(Campaign.plansOf(book))) {
          units.add(labelled(unit, store.baseline(unit), book, results));
        }
      }
      if (book.functionRecipes().isEmpty() || units.isEmpty()) {
        throw new MilestoneException(
            database + " holds no fully labelled unit; run `milestone explore` on it to the end");
      }
      return new LabelSet(book, units);
    }
  }

  private static LabelledUnit labelled(
      StoredUnit unit, Baseline baseline, RecipeBook book, Map<UniformPlan, Result> results) {
    List<Result> columns =
        book.functionRecipes().stream().map(UniformPlan::ofFunctions).map(results::get).toList();
    return new LabelledUnit(
        unit.project(),
        unit.split() == Split.VALIDATION,
        unit.target(),
        unit.name(),
        baseline.graph(),
        baseline.facts(),
        unit.functionBytes(),
        IntStream.range(0, unit.functionBytes().length)
            .mapToObj(row -> columns.stream().mapToInt(c -> c.functionBytes()[row]).toArray())
            .toArray(int[][]::new),
        unit.bytes(),
        book.moduleRecipes().stream()
            .map(UniformPlan::ofModule)
            .map(results::get)
            .mapToLong(Result::bytes)
            .toArray());
  }
}
