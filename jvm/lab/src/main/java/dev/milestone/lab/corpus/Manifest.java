package dev.milestone.lab.corpus;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.Spelling;
import dev.milestone.lab.format.JsonFile;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads manifest.json, whose format docs/corpus.md gives. */
final class Manifest {
  private static final int VERSION = 1;

  /** Names go into file names and onto command lines, where none may pass for an option. */
  private static final Pattern NAME = Pattern.compile("[@\\w][\\w.+~:/-]*");

  private Manifest() {}

  static List<Project> read(Path file) {
    JsonObject json = new JsonFile(file, "correct it, or give --manifest another").read(VERSION);
    Fields top = new Fields(json, file.toString());
    top.allow("version", "projects");
    List<Project> projects = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (JsonElement entry : top.list("projects")) {
      String name = Fields.of(entry, file + ", project " + (projects.size() + 1)).name("name");
      if (!names.add(name)) {
        throw top.error("two projects are named " + name + "; rename one");
      }
      projects.add(project(name, Fields.of(entry, file + ", project " + name)));
    }
    return List.copyOf(projects);
  }

  private static Project project(String name, Fields fields) {
    fields.allow(
        "name",
        "split",
        "language",
        "license",
        "origin",
        "root",
        "sources",
        "exclude",
        "every",
        "flags",
        "targets",
        "extra",
        "program");
    int every = fields.number("every", 1);
    if (every < 1) {
      throw fields.error("\"every\" must be 1 or more");
    }
    Fields program = fields.child("program");
    program.allow("driver", "targets");
    if (every > 1 && !program.strings("driver").isEmpty()) {
      throw fields.error("a sample of the sources does not link; drop \"every\" or \"program\"");
    }
    Set<Target> targets = fields.targets(Set.of(Target.X86_64));
    return new Project(
        name,
        fields.choice(fields.string("split"), Split.values()),
        fields.choice(fields.string("language"), Language.values()),
        fields.string("license"),
        origin(fields.child("origin")),
        fields.string("root", "."),
        fields.globs("sources"),
        fields.globs("exclude"),
        every,
        fields.strings("flags"),
        targets,
        extras(fields.child("extra"), targets),
        program.strings("driver"),
        program.targets(targets));
  }

  private static Map<Target, Project.Extra> extras(Fields fields, Set<Target> targets) {
    Map<Target, Project.Extra> extras = new EnumMap<>(Target.class);
    for (String word : fields.json().keySet()) {
      Fields extra = fields.child(word);
      extra.allow("flags", "exclude");
      extras.put(
          fields.choice(word, targets.toArray(Target[]::new)),
          new Project.Extra(extra.strings("flags"), extra.globs("exclude")));
    }
    return Collections.unmodifiableMap(extras);
  }

  private static Origin origin(Fields fields) {
    if (fields.json().has("debian")) {
      fields.allow("debian", "version", "archive", "members");
      return new Origin.Debian(
          fields.name("debian"),
          fields.name("version"),
          fields.string("archive", ""),
          fields.strings("members"));
    }
    if (fields.json().has("npm")) {
      fields.allow("npm", "version");
      return new Origin.Npm(fields.name("npm"), fields.name("version"));
    }
    if (fields.json().has("folder")) {
      fields.allow("folder");
      return new Origin.Folder(fields.string("folder"));
    }
    throw fields.error("it needs one of \"debian\", \"npm\" and \"folder\"");
  }

  /** A JSON object whose errors say where it lies. */
  private record Fields(JsonObject json, String place) {
    static Fields of(JsonElement element, String place) {
      if (!element.isJsonObject()) {
        throw new MilestoneException(place + ": expected a JSON object");
      }
      return new Fields(element.getAsJsonObject(), place);
    }

    MilestoneException error(String message) {
      return new MilestoneException(place + ": " + message);
    }

    void allow(String... keys) {
      for (String key : json.keySet()) {
        if (!List.of(keys).contains(key)) {
          throw error(
              "unknown key \""
                  + key
                  + "\"; the keys are "
                  + String.join(", ", keys)
                  + Spelling.hint(key, List.of(keys)));
        }
      }
    }

    Fields child(String key) {
      return of(json.has(key) ? json.get(key) : new JsonObject(), place + ", " + key);
    }

    String string(String key) {
      if (!json.has(key)) {
        throw error("\"" + key + "\" is missing");
      }
      return text(json.get(key), key);
    }

    String string(String key, String otherwise) {
      return json.has(key) ? string(key) : otherwise;
    }

    String name(String key) {
      String name = string(key);
      if (!NAME.matcher(name).matches() || name.contains("..")) {
        throw error("\"" + name + "\" is not a valid " + key + "; use letters, digits and dashes");
      }
      return name;
    }

    int number(String key, int otherwise) {
      try {
        return json.has(key) ? Integer.parseInt(json.get(key).toString()) : otherwise;
      } catch (NumberFormatException e) {
        throw error("\"" + key + "\" must be a whole number");
      }
    }

    List<JsonElement> list(String key) {
      if (json.has(key) && !json.get(key).isJsonArray()) {
        throw error("\"" + key + "\" must be a list");
      }
      return json.has(key) ? json.getAsJsonArray(key).asList() : List.of();
    }

    List<String> strings(String key) {
      return list(key).stream().map(element -> text(element, key)).toList();
    }

    List<String> globs(String key) {
      List<String> globs = strings(key);
      try {
        globs.forEach(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob));
      } catch (PatternSyntaxException e) {
        throw error("the glob " + e.getPattern() + " is malformed: " + e.getDescription());
      }
      return globs;
    }

    Set<Target> targets(Set<Target> otherwise) {
      Set<Target> targets = EnumSet.noneOf(Target.class);
      strings("targets").forEach(word -> targets.add(choice(word, Target.values())));
      return targets.isEmpty() ? otherwise : Collections.unmodifiableSet(targets);
    }

    <E> E choice(String word, E[] values) {
      return Arrays.stream(values)
          .filter(value -> value.toString().equals(word))
          .findFirst()
          .orElseThrow(() -> error("\"" + word + "\" is not one of " + Arrays.toString(values)));
    }

    private String text(JsonElement element, String key) {
      if (!element.isJsonPrimitive()) {
        throw error("\"" + key + "\" must hold text");
      }
      return element.getAsString();
    }
  }
}
