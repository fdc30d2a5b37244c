package dev.milestone.lab.bench.interfaces;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cases.json} holds, with its abbreviations written out.
 *
 * @param inputs for each file, the line of shell that makes it
 */
public record CaseTable(Map<String, String> inputs, List<TimedCase> cases) {
  /** In any text, {@code {name}} stands for that one of the words. */
  private record Written(
      Map<String, String> words, Map<String, String> inputs, Map<String, List<Entry>> sections) {}

  /** Gives a case for every combination of the values in {@code each}, which count as words. */
  private record Entry(
      String name,
      @Nullable Map<String, List<String>> each,
      String run,
      @Nullable String yardstick,
      @Nullable Double target,
      int runs) {}

  public static CaseTable standard() throws IOException {
    Written table;
    try (InputStream in = requireNonNull(CaseTable.class.getResourceAsStream("cases.json"))) {
      table = new Gson().fromJson(new String(in.readAllBytes(), UTF_8), Written.class);
    }
    Map<String, String> inputs = new LinkedHashMap<>(table.inputs());
    inputs.replaceAll((file, line) -> expand(line, table.words()));
    List<TimedCase> cases = new ArrayList<>();
    for (var section : table.sections().entrySet()) {
      for (Entry entry : section.getValue()) {
        for (Map<String, String> words : combinations(entry, table.words())) {
          cases.add(
              new TimedCase(
                  section.getKey(),
                  expand(entry.name(), words),
                  expand(entry.run(), words),
                  entry.yardstick() == null ? null : expand(entry.yardstick(), words),
                  entry.target(),
                  entry.runs()));
        }
      }
    }
    return new CaseTable(inputs, cases);
  }

  private static List<Map<String, String>> combinations(Entry entry, Map<String, String> words) {
    List<Map<String, String>> all = List.of(words);
    for (var choice : requireNonNullElse(entry.each(), Map.<String, List<String>>of()).entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> known : all) {
        for (String value : choice.getValue()) {
          Map<String, String> more = new LinkedHashMap<>(known);
          more.put(choice.getKey(), value);
          longer.add(more);
        }
      }
      all = longer;
    }
    return all;
  }

  /** Works from the inside out, so {@code {{file}}} is the word that {@code file} names. */
  private static String expand(String text, Map<String, String> words) {
    String longer = text;
    for (var word : words.entrySet()) {
      longer = longer.replace("{" + word.getKey() + "}", word.getValue());
    }
    return longer.equals(text) ? text : expand(longer, words);
  }
}
