package dev.milestone.inference;

import static dev.milestone.inference.ModelFiles.bytes;
import static dev.milestone.inference.ModelFiles.checked;
import static dev.milestone.inference.ModelFiles.crc32;
import static dev.milestone.inference.ModelFiles.damaged;
import static dev.milestone.inference.ModelFiles.firstLine;
import static dev.milestone.inference.ModelFiles.readRecipes;
import static dev.milestone.inference.ModelFiles.requireVersion;
import static dev.milestone.inference.ModelFiles.writeRecipes;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.milestone.core.graph.Cdfg;
import dev.milestone.core.plan.Recipe;
import dev.milestone.core.plan.RecipeBook;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The contents of a models folder: two ONNX networks, and the book, which lists their recipes and
 * holds the checksums of all three.
 *
 * @param facts how many facts the embedding takes per function
 */
@SuppressWarnings("ArrayRecordComponent") // Whole files, never compared or changed.
public record Models(RecipeBook book, int facts, byte[] embedding, byte[] policy)
    implements Serializable {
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
    checked(file, bookBytes(book, facts), numbers.getOrDefault("book_crc32", -1L), BOOK_FILE);
    Path embedding = folder.resolve(EMBEDDING_FILE);
    Path policy = folder.resolve(POLICY_FILE);
    return new Models(
        book,
        facts,
        checked(
            embedding, bytes(embedding), numbers.getOrDefault("embedding_crc32", -1L), BOOK_FILE),
        checked(policy, bytes(policy), numbers.getOrDefault("policy_crc32", -1L), BOOK_FILE));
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

  /** The book's meaning, so that its checksum survives a change of line ends or indentation. */
  private static byte[] bookBytes(RecipeBook book, int facts) {
    return (facts + " " + book.functionRecipes() + book.moduleRecipes()).getBytes(UTF_8);
  }
}
