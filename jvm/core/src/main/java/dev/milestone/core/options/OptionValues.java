package dev.milestone.core.options;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code name=value} pairs that the user wrote, read by type. A bad value names its option. */
final class OptionValues {
  private final Map<String, String> values = new HashMap<>();

  OptionValues(String text, List<String> names) {
    for (String pair : text.replace('\n', ';').split(";", -1)) {
      if (pair.isBlank()) {
        continue;
      }
      String[] parts = pair.split("=", 2);
      String name = parts[0].strip().toLowerCase(Locale.ROOT);
      String value = parts.length == 2 ? parts[1].strip() : "";
      if (!names.contains(name)) {
        throw new MilestoneException(
            "unknown option '"
                + name
                + "'; the options are "
                + String.join(", ", names)
                + Spelling.hint(name, names));
      }
      if (value.isEmpty()) {
        throw new MilestoneException("the option '" + name + "' needs a value: " + name + "=...");
      }
      // `objective=mu=0.5` and `mu=0.5` are one setting, and both replace an earlier objective.
      if (name.equals("objective") && value.toLowerCase(Locale.ROOT).startsWith("mu=")) {
        name = "mu";
        value = value.substring("mu=".length());
      } else if (name.equals("objective")) {
        values.remove("mu");
      }
      values.put(name, value);
    }
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  @Nullable String text(String name) {
    return values.get(name);
  }

  @Nullable Path path(String name) {
    String value = values.get(name);
    return value == null ? null : Path.of(value);
  }

  /** Whether the value is a model's file rather than a word. */
  boolean namesModel(String name) {
    String value = values.getOrDefault(name, "");
    return value.indexOf('/') >= 0 || value.toLowerCase(Locale.ROOT).endsWith(".onnx");
  }

  /** A constant such as {@code FLIP_ONE} is written {@code flip-one} or {@code FlipOne}. */
  <E extends Enum<E>> E choice(String name, E[] choices, E fallback) {
    String value = values.get(name);
    if (value == null) {
      return fallback;
    }
    List<String> words = new ArrayList<>();
    for (E choice : choices) {
      String word = choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
      if (word.equalsIgnoreCase(value) || word.replace("-", "").equalsIgnoreCase(value)) {
        return choice;
      }
      words.add(word);
    }
    throw badValue(name, value, "one of " + String.join(", ", words) + Spelling.hint(value, words));
  }

  long integer(String name, long least, long most, long fallback) {
    String value = values.get(name);
    if (value == null) {
      return fallback;
    }
    String expected =
        "an integer" + (least > Long.MIN_VALUE ? " from " + least + " to " + most : "");
    long number;
    try {
      number = Long.parseLong(value);
    } catch (NumberFormatException notANumber) {
      throw badValue(name, value, expected);
    }
    if (number < least || number > most) {
      throw badValue(name, value, expected);
    }
    return number;
  }

  @Nullable Double decimal(String name, double least, double most, String expected) {
    String value = values.get(name);
    if (value == null) {
      return null;
    }
    double number;
    try {
      number = Double.parseDouble(value);
    } catch (NumberFormatException notANumber) {
      throw badValue(name, value, expected);
    }
    if (!(number >= least && number <= most)) {
      throw badValue(name, value, expected);
    }
    return number;
  }

  private static MilestoneException badValue(String name, String value, String expected) {
    return new MilestoneException(
        "bad value '" + value + "' for the option '" + name + "'; expected " + expected);
  }
}
