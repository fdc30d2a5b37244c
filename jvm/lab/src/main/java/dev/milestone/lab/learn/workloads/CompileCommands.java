package dev.milestone.lab.learn.workloads;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.milestone.core.MilestoneException;
import dev.milestone.core.recording.Digest;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.format.JsonFile;
import dev.milestone.lab.learn.Specimen.Kind;
import dev.milestone.lab.system.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One program of a user's, made of the compiles in a {@code compile_commands.json}. Globs match the
 * end of a source's path.
 *
 * @param runs shell commands, which run in the current folder
 * @param link the flags that follow the objects, as one would type them
 * @param exclude globs of sources that are not part of the program
 * @param validation globs of the sources to validate on; if none, functions are divided instead
 */
public record CompileCommands(
    Path file, List<String> runs, String link, List<String> exclude, List<String> validation) {
  private static final List<String> LAUNCHERS = List.of("ccache", "sccache", "distcc", "icecc");

  /** The flags of a compile that its link needs too. */
  private static final String FOR_THE_LINK = "-pthread|-fopenmp.*|-stdlib=.*";

  private record Entry(
      @Nullable String directory,
      @Nullable String file,
      @Nullable String command,
      @Nullable List<String> arguments) {}

  public Workload workload() throws IOException {
    if (runs.isEmpty()) {
      throw new MilestoneException(
          "--compile-commands needs a --run command, such as '{program} input.txt'");
    }
    List<Source> all = sources();
    List<Source> sources = new ArrayList<>(all);
    sources.removeAll(matching(all, exclude, "--exclude"));
    if (sources.isEmpty()) {
      throw new MilestoneException(
          file + " leaves no source to compile; name another file, or exclude less");
    }
    Path here = Path.of("").toAbsolutePath();
    List<String> commands = new ArrayList<>();
    for (String run : runs) {
      commands.add(UserCommands.run(run, here));
    }
    List<String> flags = new ArrayList<>(ShellWords.split(link));
    sources.stream()
        .flatMap(source -> source.command().stream())
        .filter(flag -> flag.matches(FOR_THE_LINK))
        .distinct()
        .forEach(flags::add);
    Set<String> heldOut =
        matching(sources, validation, "--validation").stream()
            .map(Source::name)
            .collect(Collectors.toSet());
    Program program =
        new Program(sources, UserCommands.linker(sources), flags, here, commands, heldOut);
    // Most such files lie in a folder named build, so only the whole path tells projects apart.
    String name = UserCommands.PREFIX + Digest.of(file.toRealPath().toString()).substring(8);
    return new Workload(name, Kind.PROGRAM, null, 0, null, unused -> program);
  }

  private List<Source> matching(List<Source> sources, List<String> globs, String option) {
    List<Source> matching = new ArrayList<>();
    for (String glob : globs) {
      Predicate<Path> wanted =
          UserCommands.glob((glob.startsWith("/") ? "" : "**/") + glob.replaceFirst("^\\./", ""));
      if (!matching.addAll(
          sources.stream().filter(source -> wanted.test(source.file())).toList())) {
        throw new MilestoneException(
            "%s '%s' matches no source of %s; correct it".formatted(option, glob, file));
      }
    }
    return matching;
  }

  /** A source that is compiled for several targets counts once. */
  private List<Source> sources() {
    Path base = file.toAbsolutePath().resolveSibling(".").normalize();
    Map<Path, Source> sources = new LinkedHashMap<>();
    for (Entry entry : entries()) {
      List<String> words = entry == null ? List.of() : words(entry);
      if (entry == null || entry.directory() == null || entry.file() == null || words.size() < 2) {
        throw new MilestoneException(
            file
                + " has an entry without \"directory\", \"file\", and \"arguments\" or \"command\"; generate it again");
      }
      Path folder = base.resolve(entry.directory()).normalize();
      Path source = folder.resolve(entry.file()).normalize();
      if (!Files.isDirectory(folder) || !Files.isRegularFile(source)) {
        throw new MilestoneException(
            "%s compiles %s in %s, and one of them is missing; generate it again, and build once"
                .formatted(file, source, folder));
      }
      int compiler = LAUNCHERS.stream().anyMatch(words.get(0)::endsWith) ? 1 : 0;
      Language language =
          words.get(compiler).matches(".*\\+\\+[^/]*")
              ? Language.CXX
              : UserCommands.language(source);
      List<String> command =
          UserCommands.compile(language, words.subList(compiler + 1, words.size()));
      sources.putIfAbsent(
          source, new Source(base.relativize(source).toString(), source, folder, command, false));
    }
    return List.copyOf(sources.values());
  }

  private static List<String> words(Entry entry) {
    if (entry.arguments() != null) {
      return entry.arguments().stream().filter(Objects::nonNull).toList();
    }
    return entry.command() == null ? List.of() : ShellWords.split(entry.command());
  }

  private Entry[] entries() {
    JsonFile stored = new JsonFile(file, "generate it again");
    try {
      return new Gson().fromJson(stored.read(), Entry[].class);
    } catch (JsonParseException damaged) {
      throw stored.refused("is not a list of compile commands");
    }
  }
}
