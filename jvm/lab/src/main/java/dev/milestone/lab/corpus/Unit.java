package dev.milestone.lab.corpus;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A translation unit, with the flags that compile it for one target from any folder.
 *
 * @param name the source's path within its project
 */
public record Unit(
    String project,
    Split split,
    Target target,
    Language language,
    String name,
    Path source,
    List<String> flags) {

  public Unit {
    flags = List.copyOf(flags);
  }

  /** Names the unit on any machine, as in {@code zlib/inflate.c@x86_64}. */
  public String id() {
    return project + "/" + name + "@" + target;
  }

  /** The clang command that compiles the unit. The caller adds {@code -O} and {@code -o}. */
  public List<String> command() {
    return command(language.clang());
  }

  /** The same for another compiler. The list is the caller's to extend. */
  public List<String> command(String compiler) {
    List<String> command = new ArrayList<>();
    command.add(compiler);
    command.addAll(flags);
    command.addAll(List.of("-x", language.toString(), "-c", source.toString()));
    return command;
  }
}
