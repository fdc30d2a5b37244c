package dev.milestone.lab.format;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.nio.file.Path;

/** A record as a JSON object that starts with its version. */
public final class VersionedJson {
  private static final int VERSION = 1;

  /** Gson reads a constant by what it prints as, but would write its name in Java. */
  private static final JsonSerializer<Object> TO_NAME =
      (value, type, context) -> new JsonPrimitive(value.toString());

  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeHierarchyAdapter(Enum.class, TO_NAME)
          .disableHtmlEscaping()
          .setPrettyPrinting()
          .create();

  private VersionedJson() {}

  public static String of(Record value) {
    JsonObject json = new JsonObject();
    json.addProperty("version", VERSION);
    GSON.toJsonTree(value).getAsJsonObject().asMap().forEach(json::add);
    return GSON.toJson(json) + "\n";
  }

  public static <T extends Record> T read(Path file, Class<T> type) {
    JsonFile stored = new JsonFile(file, "correct it or move it away");
    JsonObject json = stored.read(VERSION);
    try {
      return GSON.fromJson(json, type);
    } catch (RuntimeException damaged) {
      // Gson leaves a missing or unknown part null, and the records' constructors refuse that.
      throw stored.refused("lacks a part, or has one that this release does not accept");
    }
  }
}
