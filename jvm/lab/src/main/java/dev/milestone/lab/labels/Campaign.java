package dev.milestone.lab.labels;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.milestone.core.plan.Action;
import dev.milestone.core.plan.Catalogue;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.inference.Models;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.labels.LabelStore.StoredUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Fills the database. On a sample of the training units it runs the search of effort=max, and
 * breeds recipes from what that finds and from single actions. It then picks a book of those that
 * complement each other, and measures the book on the units.
 */
public final class Campaign {
  /**
   * The size of a campaign. Bytes are those of stock's objects, per target, and are shared equally
   * among its projects.
   *
   * @param mainTargets how many of the targets breed recipes and have all their units labelled
   * @param searchEvaluations what the search takes on each unit of the sample; 0 for no search
   * @param keepsBook whether to label the database's book, rather than breed a new one
   * @param sampleBytes how much to breed on
   * @param crossBytes how much to label for each other target
   */
  public record Settings(
      int mainTargets,
      int searchEvaluations,
      int generations,
      int children,
      int bookSize,
      boolean keepsBook,
      long sampleBytes,
      long crossBytes) {}

  private final LabelStore store;
  private final Labeller labeller;
  private final Models models;
  private final Settings settings;

  /** Each source as the first target to compile it found it. Its size there decides the samples. */
  private final Map<String, StoredUnit> sizes = new HashMap<>();

  /** What the search found good for nearly every function. Each recipe of the book gets it. */
  private Recipe staples = Recipe.STOCK;

  /** The models seed the search. */
  public Campaign(LabelStore store, Labeller labeller, Models models, Settings settings) {
    this.models = models;
    this.store = store;
    this.labeller = labeller;
    this.settings = settings;
  }

  static List<UniformPlan> plansOf(RecipeBook book) {
    return Stream.concat(
            book.functionRecipes().stream().map(UniformPlan::ofFunctions),
            book.moduleRecipes().stream().map(UniformPlan::ofModule))
        .toList();
  }

  /** Runs on these train and validation units, by target, the most important first. */
  public RecipeBook run(Map<Target, List<Unit>> units) {
    List<GainTable> tables = new ArrayList<>();
    List<Unit> labelled = new ArrayList<>();
    units.forEach(
        (target, all) -> {
          boolean isMain = List.copyOf(units.keySet()).indexOf(target) < settings.mainTargets();
          List<Unit> unseen = all.stream().filter(unit -> !sizes.containsKey(file(unit))).toList();
          labeller.label(target + " stock", unseen, List.of());
          unseen.forEach(unit -> sizes.put(file(unit), stored(unit)));
          List<Unit> train = all.stream().filter(unit -> unit.split() == Split.TRAIN).toList();
          if (isMain && !settings.keepsBook()) {
            tables.add(breed(target, sample(train, settings.sampleBytes())));
          }
          labelled.addAll(isMain ? all : sample(all, settings.crossBytes()));
        });
    RecipeBook book =
        settings.keepsBook() ? store.book() : new RecipeBook(choose(tables), moduleRecipes());
    store.put(book);
    labeller.label("book", labelled, plansOf(book));
    return book;
  }

  private GainTable breed(Target target, List<Unit> sample) {
    Set<Recipe> pool = new LinkedHashSet<>(RecipeBreeder.singles(target.toString()));
    if (settings.searchEvaluations() > 0) {
      labeller.label(target + " sample", sample, List.of());
      labeller.search(target + " search", sample, models, settings.searchEvaluations());
      Finds finds = new Finds(store, sample.stream().map(this::stored).toList());
      pool.addAll(finds.recipes(2 * settings.children()));
      staples = staples.plus(finds.staples());
    }
    for (int generation = 0; ; generation++) {
      labeller.label(
          target + " generation " + generation,
          sample,
          pool.stream().map(UniformPlan::ofFunctions).toList());
      GainTable table = GainTable.of(store, sample.stream().map(this::stored).toList(), pool);
      if (generation == settings.generations()) {
        return table;
      }
      pool.addAll(RecipeBreeder.breed(table, settings.children()));
    }
  }

  /** The targets take turns to add their next best recipe. */
  private List<Recipe> choose(List<GainTable> tables) {
    List<Cover> covers = tables.stream().map(table -> new Cover(table.functions())).toList();
    Set<Recipe> book = new LinkedHashSet<>(staples.isStock() ? List.of() : List.of(staples));
    for (int turn = 0;
        book.size() < settings.bookSize() && turn < 4 * settings.bookSize();
        turn++) {
      int index = turn % tables.size();
      Map.Entry<Recipe, float[]> next = covers.get(index).bestOf(tables.get(index).columns());
      covers.get(index).add(next.getValue());
      book.add(RecipeBreeder.completed(next.getKey(), staples));
    }
    return List.copyOf(book);
  }

  /** Merging alone, with each other module action, and stock. */
  private static List<Recipe> moduleRecipes() {
    Recipe merging = Recipe.parse(Catalogue.MERGE_FUNCTIONS);
    Set<Recipe> recipes = new LinkedHashSet<>(List.of(merging));
    for (Action action : Catalogue.moduleActions()) {
      if (!Set.of(Catalogue.MINIMISE_SIZE, Catalogue.MINIMISE_SMALL_CODE).contains(action.name())) {
        recipes.add(merging.plus(Recipe.parse(action.name())));
      }
    }
    recipes.add(Recipe.STOCK);
    return List.copyOf(recipes);
  }

  /** Of each project, units in an order that only their names decide, while they fit the bytes. */
  private List<Unit> sample(List<Unit> units, long bytes) {
    List<Unit> sample = new ArrayList<>();
    Map<String, List<Unit>> projects =
        units.stream().collect(groupingBy(Unit::project, TreeMap::new, toList()));
    for (List<Unit> project : projects.values()) {
      long left = bytes / projects.size();
      project.sort(comparing(unit -> Integer.reverse(unit.name().hashCode() * 0x9e3779b1)));
      for (Unit unit : project) {
        StoredUnit stored = Objects.requireNonNull(sizes.get(file(unit)));
        if (stored.functionBytes().length > 0 && stored.bytes() <= left) {
          sample.add(unit);
          left -= stored.bytes();
        }
      }
    }
    return sample;
  }

  private static String file(Unit unit) {
    return unit.project() + "/" + unit.name();
  }

  private StoredUnit stored(Unit unit) {
    return store.find(unit).orElseThrow();
  }
}
