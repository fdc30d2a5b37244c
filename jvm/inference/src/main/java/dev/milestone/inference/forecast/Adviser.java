package dev.milestone.inference.forecast;

import dev.milestone.core.Installation;
import dev.milestone.core.forecast.Advice;
import dev.milestone.core.forecast.Aim;
import dev.milestone.core.forecast.Counsel;
import dev.milestone.core.forecast.Forecast;
import dev.milestone.core.forecast.Scorer;
import dev.milestone.core.forecast.Situation;
import dev.milestone.core.forecast.Usual;
import dev.milestone.core.goal.Quantity;
import dev.milestone.core.plan.Recipe;
import dev.milestone.inference.Models;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The forecasting models, ready to run: the predictor (GNNPP), the policy (RLMOE) and the scorers.
 * Threads may share one; they take turns.
 *
 * <pre>{@code
 * try (Adviser adviser = Adviser.load(models)) {
 *   List<Recipe> picks = adviser.advise(situations).get(0).shortlist(aim, 3);
 * }
 * }</pre>
 */
public final class Adviser implements Counsel, AutoCloseable {
  private final ForecastModels models;
  private final Scorers scorers;
  private @Nullable Predictor predictor;
  private @Nullable Explorer explorer;

  private Adviser(ForecastModels models) {
    this.models = models;
    scorers = new Scorers(models);
  }

  /**
   * Reads the forecasting models of a models folder. ONNX Runtime starts at their first use.
   *
   * @throws dev.milestone.core.MilestoneException if a file is missing or damaged; and from the
   *     first use of a network whose shape does not fit the book
   */
  public static Adviser load(Path modelsFolder) {
    return new Adviser(ForecastModels.read(modelsFolder));
  }

  /** For {@code models=}: a folder that was trained for size alone leaves these to the shipped. */
  public static Adviser loadOrShipped(@Nullable Path own) {
    boolean isForSizeAlone =
        own != null && !isIn(own) && own.resolve(Models.BOOK_FILE).toFile().exists();
    return load(Installation.modelsOr(isForSizeAlone ? null : own));
  }

  /** Runs models that are still in memory. */
  public static Adviser of(ForecastModels models) {
    return new Adviser(models);
  }

  /** Whether a models folder has forecasting models, whole or damaged. */
  public static boolean isIn(Path modelsFolder) {
    return modelsFolder.resolve(ForecastModels.FOLDER).toFile().isDirectory();
  }

  /** Opens the predictor and the policy now, so that one thread can spare another the wait. */
  public void open() {
    predictor();
    explorer();
  }

  private synchronized Predictor predictor() {
    predictor = predictor == null ? new Predictor(models) : predictor;
    return predictor;
  }

  private synchronized Explorer explorer() {
    explorer = explorer == null ? new Explorer(models) : explorer;
    return explorer;
  }

  @Override
  public List<Recipe> book() {
    return models.book();
  }

  @Override
  public @Nullable Usual usual() {
    Recipe recipe = Recipe.parse(models.setting(ForecastModels.USUAL));
    return recipe.isStock() ? null : new Usual(recipe, models.number(ForecastModels.USUAL_TIME));
  }

  /** Whether the labels were measured on this target's architecture. */
  public boolean knows(String triple) {
    String architecture = triple.split("-", 2)[0];
    return List.of(models.setting(ForecastModels.TARGETS).split(" ", -1)).contains(architecture);
  }

  @Override
  public double caution() {
    return models.number(ForecastModels.CAUTION);
  }

  @Override
  public double caution(String scorer) {
    return scorers.caution(scorer);
  }

  @Override
  public String scorer() {
    return models.setting(ForecastModels.SCORER);
  }

  @Override
  public boolean readsIr2Vec() {
    return FeatureSource.isIr2Vec(models);
  }

  @Override
  public synchronized Scorer scorer(String name) {
    return scorers.named(name);
  }

  /** Whether the labels' energy came from a model, not a meter. */
  public boolean isEnergyModelled() {
    return !models.setting(ForecastModels.ENERGY).equals("measured");
  }

  @Override
  public synchronized List<Advice> advise(List<Situation> situations) {
    List<Advice> advice = new ArrayList<>();
    for (Outlook outlook : predictor().outlooks(situations)) {
      advice.add(new BookAdvice(outlook));
    }
    return advice;
  }

  @Override
  public synchronized void close() {
    if (predictor != null) {
      predictor.close();
    }
    if (explorer != null) {
      explorer.close();
    }
    scorers.close();
  }

  private final class BookAdvice implements Advice {
    private final Outlook outlook;

    BookAdvice(Outlook outlook) {
      this.outlook = outlook;
    }

    @Override
    public List<Recipe> shortlist(Aim aim, int count) {
      List<Recipe> recipes = new ArrayList<>();
      for (int pick : explorer().picks(outlook, aim, count, new BitSet())) {
        recipes.add(pick == outlook.stock() ? Recipe.STOCK : book().get(pick));
      }
      return recipes;
    }

    @Override
    public Forecast forecast(Recipe recipe, Quantity quantity) {
      int choice = recipe.isStock() ? outlook.stock() : book().indexOf(recipe);
      if (choice < 0) {
        throw new IllegalArgumentException("the book has no recipe '" + recipe + "'");
      }
      return outlook.forecast(choice, quantity);
    }
  }
}
