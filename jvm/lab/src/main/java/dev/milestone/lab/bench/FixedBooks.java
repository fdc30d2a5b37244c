package dev.milestone.lab.bench;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import dev.milestone.lab.format.JsonFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The best fixed list of each target: the models' book, in greedy order on that target's training
 * labels. A single list for all targets would be too easy a twin to beat.
 */
public final class FixedBooks {
  public static final String FILE = "fixed-lists.json";

  private static final int VERSION = 1;
  private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();

  private record Stored(int version, @Nullable Map<String, Lists> targets) {}

  private record Lists(@Nullable List<String> functions, @Nullable List<String> modules) {}

  private final RecipeBook book;
  private final Map<String, RecipeBook> targets;

  public FixedBooks(RecipeBook book, Map<String, RecipeBook> targets) {
    this.book = book;
    this.targets = Map.copyOf(targets);
  }

  /** A target that had no training labels gets the book's own order, which is greedy too. */
  public RecipeBook of(String target) {
    return targets.getOrDefault(target, book);
  }

  /** Reads the lists that lie beside a book. Without the file, no target has one of its own. */
  public static FixedBooks read(Path models, RecipeBook book) {
    Path file = models.resolve(FILE);
    Map<String, RecipeBook> targets = new TreeMap<>();
    if (Files.notExists(file)) {
      return new FixedBooks(book, targets);
    }
    Stored stored;
    try {
      stored = GSON.fromJson(json(file).read(VERSION), Stored.class);
    } catch (JsonParseException failure) {
      throw json(file).refused("does not hold fixed lists");
    }
    if (stored.targets() == null) {
      throw json(file).refused("has no \"targets\"");
    }
    stored
        .targets()
        .forEach(
            (target, lists) ->
                targets.put(
                    target,
                    new RecipeBook(
                        reordering(
                            file, lists == null ? null : lists.functions(), book.functionRecipes()),
                        reordering(
                            file, lists == null ? null : lists.modules(), book.moduleRecipes()))));
    return new FixedBooks(book, targets);
  }

  public void write(Path models) throws IOException {
    Map<String, Lists> lists = new TreeMap<>();
    targets.forEach(
        (target, own) ->
            lists.put(target, new Lists(names(own.functionRecipes()), names(own.moduleRecipes()))));
    Files.writeString(models.resolve(FILE), GSON.toJson(new Stored(VERSION, lists)) + "\n");
  }

  private static List<String> names(List<Recipe> recipes) {
    return recipes.stream().map(Objects::toString).toList();
  }

  private static List<Recipe> reordering(
      Path file, @Nullable List<String> names, List<Recipe> recipes) {
    if (names == null || names.size() != recipes.size() || !names.containsAll(names(recipes))) {
      throw json(file).refused("lists other recipes than the book beside it");
    }
    return names.stream().map(Recipe::parse).toList();
  }

  private static JsonFile json(Path file) {
    return new JsonFile(file, "write the folder again with `milestone train`");
  }
}
