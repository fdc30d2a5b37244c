package dev.milestone.lab.bench;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import dev.milestone.lab.corpus.Target;
import dev.milestone.lab.format.JsonFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A {@link SizeReport} as JSON. */
public final class ReportFile {
  private static final JsonSerializer<Object> TO_NAME =
      (value, type, context) -> new JsonPrimitive(value.toString());

  private static final Gson GSON =
      new GsonBuilder()
          .registerTypeAdapter(Row.class, TO_NAME)
          .registerTypeAdapter(Target.class, TO_NAME)
          .registerTypeAdapter(Row.class, fromName(Row.values()))
          .registerTypeAdapter(Target.class, fromName(Target.values()))
          .disableHtmlEscaping()
          .setPrettyPrinting()
          .create();

  private ReportFile() {}

  public static String toJson(SizeReport report) {
    return GSON.toJson(report) + "\n";
  }

  /** The stored summaries are not trusted: they are worked out again from the builds. */
  public static SizeReport read(Path file) {
    JsonFile stored = new JsonFile(file, "give a file that `milestone bench size --out` wrote");
    JsonElement json = stored.read(SizeReport.VERSION);
    try {
      SizeReport report = GSON.fromJson(json, SizeReport.class).summarised();
      Objects.requireNonNull(report.target());
      Objects.requireNonNull(List.copyOf(report.warnings()));
      return report;
    } catch (RuntimeException damaged) {
      // Gson leaves a missing part null, and summarising reaches every part that a table does.
      throw stored.refused("lacks parts of a report, or has rows that this release does not know");
    }
  }

  private static <E> JsonDeserializer<E> fromName(E[] values) {
    return (json, type, context) ->
        Arrays.stream(values)
            .filter(value -> value.toString().equals(json.getAsString()))
            .findFirst()
            .orElseThrow();
  }
}
