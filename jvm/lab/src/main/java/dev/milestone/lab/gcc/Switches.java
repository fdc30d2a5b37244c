package dev.milestone.lab.gcc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.milestone.core.plan.Recipe;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The catalogue in switches.txt: all that a search may try, and all that a plan may name. */
public final class Switches {
  private static final Switches ALL = new Switches();

  private final Map<String, Switch> byName = new LinkedHashMap<>();
  private final List<Recipe> forSize = new ArrayList<>();
  private final List<Recipe> forSpeed = new ArrayList<>();

  private Switches() {
    try (InputStream in = requireNonNull(Switches.class.getResourceAsStream("switches.txt"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
        if (!line.isBlank() && !line.startsWith("#")) {
          String[] halves = line.split(":", 2);
          switch (halves[0]) {
            case "size" -> forSize.add(Recipe.parse(halves[1]));
            case "speed" -> forSpeed.add(Recipe.parse(halves[1]));
            default -> add(List.of(halves[0].split(" ", -1)), halves[1].strip());
          }
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private void add(List<String> words, String meaning) {
    double size = Double.parseDouble(words.get(0));
    double speed = Double.parseDouble(words.get(1));
    String stem = words.get(2).substring(0, words.get(2).lastIndexOf('=') + 1);
    for (String value : words.get(2).substring(stem.length()).split(",", -1)) {
      String name = stem + value;
      byName.put(name, new Switch(name, size, speed, words.subList(3, words.size()), meaning));
    }
  }

  public static List<Switch> all() {
    return List.copyOf(ALL.byName.values());
  }

  public static @Nullable Switch named(String name) {
    return ALL.byName.get(name);
  }

  /** The recipes that a search for size tries first, the likeliest first. */
  static List<Recipe> openingsForSize() {
    return List.copyOf(ALL.forSize);
  }

  /** The same for speed. */
  public static List<Recipe> openingsForSpeed() {
    return List.copyOf(ALL.forSpeed);
  }

  /** The recipe of these switches in a fixed order. Of two for one setting, the later stays. */
  public static Recipe recipeOf(List<String> names) {
    Map<String, String> bySetting = new TreeMap<>();
    for (String name : names) {
      bySetting.put(Switch.settingOf(name), name);
    }
    return new Recipe(new ArrayList<>(bySetting.values()));
  }
}
