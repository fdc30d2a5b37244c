package dev.milestone.inference;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.plan.Recipe;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;

/** Reads and checks the files of a models folder, and words what is wrong with one. */
public final class ModelFiles {
  private ModelFiles() {}

  public static long crc32(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, bytes.length);
    return crc.getValue();
  }

  public static MilestoneException damaged(String file, String cause) {
    return new MilestoneException(
        "the model file "
            + file
            + " "
            + cause
            + "; install Milestone again, or set models= to a folder that `milestone train` wrote");
  }

  public static byte[] bytes(Path file) {
    // java.nio's channels would load two more native libraries into every compile.
    try (InputStream in = new FileInputStream(file.toFile())) {
      return in.readAllBytes();
    } catch (IOException failure) {
      throw damaged(
          file.toString(),
          Files.notExists(file) ? "is missing" : "cannot be read: " + firstLine(failure));
    }
  }

  /** Returns the bytes if they have the checksum that the named manifest gives. */
  public static byte[] checked(Path file, byte[] bytes, long checksum, String manifest) {
    if (crc32(bytes) != checksum) {
      throw damaged(
          file.toString(),
          "is truncated or damaged: it does not match its checksum in " + manifest);
    }
    return bytes;
  }

  public static void requireVersion(Path file, String name, long found, int supported) {
    if (found != supported) {
      throw damaged(
          file.toString(), "has " + name + " " + found + ", but this Milestone reads " + supported);
    }
  }

  public static void readRecipes(JsonReader json, List<Recipe> recipes) throws IOException {
    json.beginArray();
    while (json.hasNext()) {
      recipes.add(Recipe.parse(json.nextString()));
    }
    json.endArray();
  }

  public static void writeRecipes(JsonWriter json, List<Recipe> recipes) throws IOException {
    json.beginArray();
    for (Recipe recipe : recipes) {
      json.value(recipe.toString());
    }
    json.endArray();
  }

  /** Without Gson's advice on its own settings. */
  public static String firstLine(Exception failure) {
    return String.valueOf(failure.getMessage())
        .split("\n", 2)[0]
        .replaceFirst("^Use JsonReader.* to accept ", "");
  }
}
