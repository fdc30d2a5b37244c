package dev.milestone.lab.learn.workloads;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.milestone.core.MilestoneException;
import dev.milestone.lab.corpus.Split;
import dev.milestone.lab.format.VersionedJson;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.run.SampledRuns;
import dev.milestone.lab.system.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of a user's programs. Its {@code programs.json} lists them; without one, each C or C++
 * file in it is a program that takes no arguments.
 */
public final class ProgramsFolder {
  private static final String LIST = "programs.json";
  private static final List<String> KEYS =
      List.of("name", "sources", "flags", "link", "run", "split");

  record Listing(List<JsonObject> programs) {
    Listing {
      programs = List.copyOf(programs);
    }
  }

  private record Entry(String name, Program program, @Nullable Split split) {}

  private final Path folder;

  private ProgramsFolder(Path folder) {
    this.folder = folder.toAbsolutePath().normalize();
  }

  /** Those that are marked as test are left out. */
  public static List<Workload> read(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new MilestoneException(
          folder + " is not a folder; give --programs one that holds programs");
    }
    List<Entry> entries = new ArrayList<>(new ProgramsFolder(folder).entries());
    entries.removeIf(entry -> entry.split() == Split.TEST);
    if (entries.isEmpty()) {
      throw new MilestoneException(
          "%s holds no program to learn from; put C or C++ files in it, or list programs in %s"
              .formatted(folder, LIST));
    }
    List<Workload> workloads = new ArrayList<>();
    for (Entry entry : entries) {
      Split split = split(entry, entries);
      int position = (int) workloads.stream().filter(other -> other.split() == split).count();
      workloads.add(
          new Workload(
              UserCommands.PREFIX + entry.name(),
              Kind.PROGRAM,
              split,
              position,
              null,
              unused -> entry.program()));
    }
    return workloads;
  }

  /** Unless the list names programs for validation, every third from the second on is one. */
  private static @Nullable Split split(Entry entry, List<Entry> all) {
    if (entry.split() != null || all.size() == 1) {
      return entry.split();
    }
    List<Entry> open = all.stream().filter(each -> each.split() == null).toList();
    boolean isChosen = open.indexOf(entry) % 3 == Math.min(1, open.size() - 1);
    return isChosen && all.stream().noneMatch(each -> each.split() == Split.VALIDATION)
        ? Split.VALIDATION
        : Split.TRAIN;
  }

  private List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (Files.notExists(folder.resolve(LIST))) {
      for (Path file : files(1, UserCommands.glob("*.{c,cc,cpp,cxx}"))) {
        entries.add(entry(file.toString(), List.of(file), new JsonObject()));
      }
      return entries;
    }
    Set<String> names = new HashSet<>();
    for (JsonObject json : VersionedJson.read(folder.resolve(LIST), Listing.class).programs()) {
      List<String> name = texts(json, "name", List.of());
      if (name.size() != 1 || !names.add(name.get(0))) {
        throw fault(json, "needs a \"name\" of its own");
      }
      if (!KEYS.containsAll(json.keySet())) {
        throw fault(json, "has a key other than " + KEYS);
      }
      Set<Path> files = new LinkedHashSet<>();
      for (String glob :
          texts(
              json,
              "sources",
              List.of(
                  "{%1$s,%1$s.c,%1$s.cc,%1$s.cpp,%1$s/*.c,%1$s/*.cc,%1$s/*.cpp}"
                      .formatted(name.get(0))))) {
        List<Path> found =
            files(Integer.MAX_VALUE, UserCommands.glob(glob.replaceFirst("^\\./", "")));
        if (found.isEmpty()) {
          throw fault(json, "has no file in this folder that matches " + glob);
        }
        files.addAll(found);
      }
      entries.add(entry(name.get(0), List.copyOf(files), json));
    }
    return entries;
  }

  private Entry entry(String name, List<Path> files, JsonObject json) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Path file : files) {
      List<String> arguments = new ArrayList<>(flags(json, "flags", List.of()));
      arguments.add("./" + file);
      sources.add(
          new Source(
              file.toString(),
              folder.resolve(file),
              folder,
              UserCommands.compile(UserCommands.language(file), arguments),
              false));
    }
    List<String> runs = new ArrayList<>();
    for (String run : texts(json, "run", List.of(SampledRuns.PROGRAM))) {
      runs.add(UserCommands.run(run, folder));
    }
    if (sources.isEmpty() || runs.isEmpty()) {
      throw fault(json, "needs at least one of \"sources\" and one \"run\"");
    }
    Program program =
        new Program(
            sources,
            UserCommands.linker(sources),
            flags(json, "link", List.of("-lm")),
            folder,
            runs);
    if (!json.has("split")) {
      return new Entry(name, program, null);
    }
    List<String> word = texts(json, "split", List.of());
    return new Entry(
        name,
        program,
        Stream.of(Split.values())
            .filter(
                split -> word.size() == 1 && split.toString().equalsIgnoreCase(word.get(0).strip()))
            .findFirst()
            .orElseThrow(
                () -> fault(json, "has a \"split\" other than train, validation or test")));
  }

  /** Relative to the folder, in order. */
  private List<Path> files(int depth, Predicate<Path> wanted) throws IOException {
    // The trailing dot makes the walk enter a folder that is a symbolic link.
    Path start = folder.resolve(".");
    try (Stream<Path> files = Files.walk(start, depth)) {
      return files
          .filter(Files::isRegularFile)
          .map(start::relativize)
          .filter(wanted)
          .sorted()
          .toList();
    }
  }

  /** A list of flags, or one text that is split as a shell would. */
  private List<String> flags(JsonObject json, String key, List<String> absent) {
    List<String> texts = texts(json, key, absent);
    return json.has(key) && json.get(key).isJsonPrimitive()
        ? ShellWords.split(texts.get(0))
        : texts;
  }

  private List<String> texts(JsonObject json, String key, List<String> absent) {
    JsonElement value = json.get(key);
    if (value == null) {
      return absent;
    }
    List<JsonElement> items =
        value.isJsonArray() ? value.getAsJsonArray().asList() : List.of(value);
    if (!items.stream()
        .allMatch(item -> item.isJsonPrimitive() && item.getAsJsonPrimitive().isString())) {
      throw fault(json, "has a \"" + key + "\" that is neither a text nor a list of texts");
    }
    return items.stream().map(JsonElement::getAsString).toList();
  }

  private MilestoneException fault(JsonObject program, String cause) {
    return new MilestoneException(
        "%s: the program %s %s; correct it".formatted(folder.resolve(LIST), program, cause));
  }
}
