package dev.milestone.lab.format;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.milestone.core.FileFault;
import dev.milestone.core.MilestoneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file of JSON, and the words for what is wrong with it. Plans and models, which a compile reads,
 * have readers that load fewer classes.
 *
 * @param wayOut ends each error
 */
public record JsonFile(Path path, String wayOut) {
  /** The one part of Gson's message that means something to a user. */
  private static final Pattern PLACE = Pattern.compile(" at line \\d+ column \\d+");

  public JsonElement read() {
    JsonElement json;
    try {
      json = JsonParser.parseString(Files.readString(path));
    } catch (IOException failure) {
      throw refused("cannot be read (" + FileFault.cause(failure) + ")");
    } catch (JsonParseException failure) {
      Matcher place = PLACE.matcher(String.valueOf(failure.getMessage()));
      throw refused("is truncated or is not JSON" + (place.find() ? place.group() : ""));
    }
    if (json.isJsonNull()) {
      throw refused("is empty or truncated");
    }
    return json;
  }

  /** Reads an object that must have this {@code version}. */
  public JsonObject read(int version) {
    if (!(read() instanceof JsonObject object) || !object.has("version")) {
      throw refused("is not a JSON object with \"version\": " + version);
    }
    if (!object.get("version").equals(new JsonPrimitive(version))) {
      throw refused(
          "has version %s, but this Milestone reads version %d"
              .formatted(object.get("version"), version));
    }
    return object;
  }

  public MilestoneException refused(String cause) {
    return new MilestoneException(path + " " + cause + "; " + wayOut);
  }
}
