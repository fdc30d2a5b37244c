package dev.milestone.lab.speed;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lists of workloads, and results, as JSON. Each is an object with a version. */
public final class SpeedJson {
  private static final JsonPrimitive VERSION = new JsonPrimitive(1);

  /** Gson reads a constant by what it prints as, but would write its name in Java. */
  private static final JsonSerializer<Object> TO_NAME =
      (value, type, context) -> new JsonPrimitive(value.toString());

  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeHierarchyAdapter(Enum.class, TO_NAME)
          .disableHtmlEscaping()
          .setPrettyPrinting()
          .create();

  private SpeedJson() {}

  public static String of(Record value) {
    JsonObject json = new JsonObject();
    json.add("version", VERSION);
    GSON.toJsonTree(value).getAsJsonObject().asMap().forEach(json::add);
    return GSON.toJson(json) + "\n";
  }

  public static <T extends Record> T read(Path file, Class<T> type) {
    JsonElement json;
    try {
      json = JsonParser.parseString(Files.readString(file));
    } catch (IOException failure) {
      throw new MilestoneException(
          "cannot read %s (%s)".formatted(file, FileFault.cause(failure)), failure);
    } catch (JsonParseException failure) {
      throw refused(file, "is truncated or is not JSON");
    }
    if (!json.isJsonObject() || !VERSION.equals(json.getAsJsonObject().get("version"))) {
      throw refused(file, "is not of version " + VERSION + ", which this release reads");
    }
    try {
      return GSON.fromJson(json, type);
    } catch (RuntimeException damaged) {
      // Gson leaves a missing or unknown part null, and the records' constructors refuse that.
      throw refused(file, "lacks a part, or has one that this release does not accept");
    }
  }

  private static MilestoneException refused(Path file, String cause) {
    return new MilestoneException(file + " " + cause + "; correct it or move it away");
  }
}
