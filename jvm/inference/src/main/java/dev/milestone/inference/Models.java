package dev.milestone.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * The contents of a models folder: two ONNX networks, and the book, which lists their recipes and
 * holds the checksums of all three.
 *
 * @param facts how many facts the embedding takes per function
 */
@SuppressWarnings("ArrayRecordComponent") // Whole files, never compared or changed.
public record Models(RecipeBook book, int facts, byte[] embedding, byte[] policy) {
  /** Names the book's layout, and the encodings and tensor names of this package. */
  public static final int VERSION = 1;

  public static final String BOOK_FILE = "book.json";
  public static final String EMBEDDING_FILE = "embedding.onnx";
  public static final String POLICY_FILE = "policy.onnx";

  /** Reads a folder and checks every file against its checksum. */
  public static Models read(Path folder) {
    Path file = folder.resolve(BOOK_FILE);
    Map<String, Long> numbers = new HashMap<>();
    List<Recipe> functionRecipes = new ArrayList<>();
    List<Recipe> moduleRecipes = new ArrayList<>();
    try (JsonReader json = new JsonReader(new StringReader(new String(bytes(file), UTF_8)))) {
      json.beginObject();
      while (json.hasNext()) {
        String name = json.nextName();
        switch (name) {
          case "version" -> requireVersion(file, name, json.nextLong(), VERSION);
          case "graph_version" -> requireVersion(file, name, json.nextLong(), Cdfg.VERSION);
          case "function_recipes" -> readRecipes(json, functionRecipes);
          case "module_recipes" -> readRecipes(json, moduleRecipes);
          default -> numbers.put(name, json.nextLong());
        }
      }
      json.endObject();
    } catch (IOException | IllegalStateException | NumberFormatException failure) {
      throw damaged(file.toString(), "is truncated or is not a book: " + firstLine(failure));
    }
    RecipeBook book = new RecipeBook(functionRecipes, moduleRecipes);
    int facts = numbers.getOrDefault("facts", -1L).intValue();
    checked(file, bookBytes(book, facts), numbers.getOrDefault("book_crc32", -1L));
    Path embedding = folder.resolve(EMBEDDING_FILE);
    Path policy = folder.resolve(POLICY_FILE);
    return new Models(
        book,
        facts,
        checked(embedding, bytes(embedding), numbers.getOrDefault("embedding_crc32", -1L)),
        checked(policy, bytes(policy), numbers.getOrDefault("policy_crc32", -1L)));
  }

  /**
   * Writes the three files, the book last: a folder that was left half-written fails its checks.
   */
  public void write(Path folder) throws IOException {
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text);
    json.setIndent("  ");
    json.beginObject().name("version").value(VERSION).name("graph_version").value(Cdfg.VERSION);
    json.name("facts").value(facts);
    writeRecipes(json.name("function_recipes"), book.functionRecipes());
    writeRecipes(json.name("module_recipes"), book.moduleRecipes());
    json.name("book_crc32").value(crc32(bookBytes(book, facts)));
    json.name("embedding_crc32").value(crc32(embedding));
    json.name("policy_crc32").value(crc32(policy)).endObject();
    Files.createDirectories(folder);
    Files.write(folder.resolve(EMBEDDING_FILE), embedding);
    Files.write(folder.resolve(POLICY_FILE), policy);
    Files.writeString(folder.resolve(BOOK_FILE), text + "\n");
  }

  public static long crc32(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, bytes.length);
    return crc.getValue();
  }

  static MilestoneException damaged(String file, String cause) {
    return new MilestoneException(
        "the model file "
            + file
            + " "
            + cause
            + "; install Milestone again, or set models= to a folder that `milestone train` wrote");
  }

  /** The book's meaning, so that its checksum survives a change of line ends or indentation. */
  private static byte[] bookBytes(RecipeBook book, int facts) {
    return (facts + " " + book.functionRecipes() + book.moduleRecipes()).getBytes(UTF_8);
  }

  private static byte[] bytes(Path file) {
    // java.nio's channels would load two more native libraries into every compile.
    try (InputStream in = new FileInputStream(file.toFile())) {
      return in.readAllBytes();
    } catch (IOException failure) {
      throw damaged(
          file.toString(),
          Files.notExists(file) ? "is missing" : "cannot be read: " + firstLine(failure));
    }
  }

  private static byte[] checked(Path file, byte[] bytes, long checksum) {
    if (crc32(bytes) != checksum) {
      throw damaged(
          file.toString(),
          "is truncated or damaged: it does not match its checksum in " + BOOK_FILE);
    }
    return bytes;
  }

  private static void requireVersion(Path file, String name, long found, int supported) {
    if (found != supported) {
      throw damaged(
          file.toString(), "has " + name + " " + found + ", but this Milestone reads " + supported);
    }
  }

  private static void readRecipes(JsonReader json, List<Recipe> recipes) throws IOException {
    json.beginArray();
    while (json.hasNext()) {
      recipes.add(Recipe.parse(json.nextString()));
    }
    json.endArray();
  }

  private static void writeRecipes(JsonWriter json, List<Recipe> recipes) throws IOException {
    json.beginArray();
    for (Recipe recipe : recipes) {
      json.value(recipe.toString());
    }
    json.endArray();
  }

  private static String firstLine(Exception failure) {
    return String.valueOf(failure.getMessage()).split("\n", 2)[0];
  }
}
