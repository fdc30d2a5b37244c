package dev.milestone.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Option;

/**
 * The {@code --json} of a command that prints results. Under it, standard output is one JSON object
 * with a {@code version}, and nothing else.
 *
 * <pre>{@code
 * @Mixin JsonOption json = new JsonOption();
 * json.say("round 1 of 3");
 * json.print(Map.of("models", output), "The models are in " + output + "\n");
 * }</pre>
 */
final class JsonOption {
  /** Raised when a field changes its meaning or goes. A new field leaves it as it is. */
  private static final int VERSION = 1;

  @Option(names = "--json", description = "Print the result as JSON, and the rest to stderr.")
  private boolean on;

  boolean isOn() {
    return on;
  }

  /** Prints a line for people, which must stay out of the JSON. */
  void say(String line) {
    (on ? System.err : System.out).println(line);
  }

  /** Prints the result, which is a record or a map, or else the text as it is. */
  void print(Object result, String text) {
    System.out.print(on ? toJson(result) : text);
  }

  /** A result that has a version of its own keeps it. */
  static String toJson(Object result) {
    JsonSerializer<Object> path = (value, type, context) -> new JsonPrimitive(value.toString());
    JsonSerializer<Object> name =
        (value, type, context) -> new JsonPrimitive(value.toString().toLowerCase(Locale.ROOT));
    JsonSerializer<Number> finite = (value, type, context) -> finite(value);
    var gson =
        new GsonBuilder()
            .registerTypeHierarchyAdapter(Path.class, path)
            .registerTypeHierarchyAdapter(Enum.class, name)
            .registerTypeAdapter(Double.class, finite)
            .registerTypeAdapter(double.class, finite)
            .registerTypeAdapter(Float.class, finite)
            .registerTypeAdapter(float.class, finite)
            .serializeNulls()
            .disableHtmlEscaping()
            .setPrettyPrinting()
            .create();
    JsonObject object = new JsonObject();
    object.addProperty("version", VERSION);
    object.asMap().putAll(gson.toJsonTree(result).getAsJsonObject().asMap());
    return gson.toJson(object) + "\n";
  }

  /** JSON has no NaN or infinity. */
  private static JsonElement finite(Number value) {
    return Double.isFinite(value.doubleValue()) ? new JsonPrimitive(value) : JsonNull.INSTANCE;
  }
}
