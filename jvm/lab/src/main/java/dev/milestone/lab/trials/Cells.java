package dev.milestone.lab.trials;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.milestone.core.plan.Recipe;
import java.time.Instant;
import java.util.function.Function;

/**
 * This package's records as the JSON in a database's cells. Their components' names are therefore
 * part of the format.
 */
final class Cells {
  static final Gson GSON = gson();

  private Cells() {}

  private static Gson gson() {
    GsonBuilder builder = new GsonBuilder().disableHtmlEscaping();
    adapt(builder, ProgramPlan.class, PlanJson::of, PlanJson::read);
    adapt(builder, Recipe.class, Cells::text, json -> Recipe.parse(json.getAsString()));
    adapt(builder, Instant.class, Cells::text, json -> Instant.parse(json.getAsString()));
    adapt(builder, double.class, Cells::number, JsonElement::getAsDouble);
    adapt(builder, Double.class, Cells::number, JsonElement::getAsDouble);
    return builder.create();
  }

  /** JSON has no number for NaN or infinity. */
  private static JsonElement number(double value) {
    return Double.isFinite(value) ? new JsonPrimitive(value) : text(value);
  }

  private static JsonElement text(Object value) {
    return new JsonPrimitive(value.toString());
  }

  private static <T> void adapt(
      GsonBuilder builder,
      Class<T> type,
      Function<T, JsonElement> write,
      Function<JsonElement, T> read) {
    builder.registerTypeAdapter(type, (JsonSerializer<T>) (value, t, c) -> write.apply(value));
    builder.registerTypeAdapter(type, (JsonDeserializer<T>) (json, t, c) -> read.apply(json));
  }
}
