package dev.milestone.lab.speed;

import dev.milestone.lab.compile.Compilation;
import dev.milestone.lab.compile.Resident;
import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Unit;
import dev.milestone.lab.system.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A workload as its user would have it: a Makefile that heeds CC and CXX, and links {@code
 * program}.
 *
 * @param inputs the program's arguments: first those that it is tuned on, then any unseen ones
 */
public record MakeProject(List<Unit> units, List<List<String>> inputs) {
  static final String PROGRAM = "program";

  /** Writes the Makefile. {@code make OPT=...} replaces -O3. */
  void writeTo(Path folder) throws IOException {
    List<String> objects = new ArrayList<>();
    StringBuilder rules = new StringBuilder();
    for (Unit unit : units) {
      String object = objectOf(unit);
      List<String> arguments = unit.command();
      objects.add(object);
      rules.append(
          "\n%s: %s\n\t%s $(OPT) %s -o $@\n"
              .formatted(
                  object,
                  unit.source().toString().replaceAll("[ #:]", "\\\\$0").replace("$", "$$"),
                  compiler(unit.language() == Language.CXX),
                  ShellWords.join(arguments.subList(1, arguments.size())).replace("$", "$$")));
    }
    String link =
        "OPT = -O3\n\n%s: %s\n\t%s $(OPT) $^ -lm -o $@\n"
            .formatted(PROGRAM, String.join(" ", objects), compiler(anyCxx()));
    Files.writeString(Files.createDirectories(folder).resolve("Makefile"), link + rules);
  }

  static String objectOf(Unit unit) {
    return unit.name().replaceAll("[^\\w.-]", "_") + ".o";
  }

  /** The objects of a build in this folder, in the order of the units. */
  List<Path> objectsIn(Path folder) {
    return units.stream().map(unit -> folder.resolve(objectOf(unit))).toList();
  }

  /** Starts what the Makefile runs for a unit, given clang and these flags. */
  static Resident start(Unit unit, List<String> flags, Path folder) {
    List<String> command = unit.command();
    command.addAll(1, flags);
    command.addAll(List.of("-o", objectOf(unit)));
    return new Resident(() -> Compilation.start(command, false, folder, Map.of()));
  }

  /** What the Makefile runs for the link. */
  List<String> linkCommand(List<Path> objects) {
    List<String> command = new ArrayList<>(List.of((anyCxx() ? Language.CXX : Language.C).clang()));
    objects.forEach(object -> command.add(object.toString()));
    command.addAll(List.of("-lm", "-o", PROGRAM));
    return command;
  }

  private boolean anyCxx() {
    return units.stream().anyMatch(unit -> unit.language() == Language.CXX);
  }

  /** The shell command that runs a build of this project on one of its inputs. */
  String command(String program, int input) {
    return (ShellWords.join(List.of(program)) + " " + ShellWords.join(inputs.get(input))).strip();
  }

  private static String compiler(boolean cxx) {
    return cxx ? "$(CXX)" : "$(CC)";
  }
}
