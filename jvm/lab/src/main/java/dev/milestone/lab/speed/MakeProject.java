package dev.milestone.lab.speed;

import dev.milestone.lab.corpus.Language;
import dev.milestone.lab.corpus.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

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
    boolean anyCxx = units.stream().anyMatch(unit -> unit.language() == Language.CXX);
    List<String> objects = new ArrayList<>();
    StringBuilder rules = new StringBuilder();
    for (Unit unit : units) {
      String object = unit.name().replaceAll("[^\\w.-]", "_") + ".o";
      List<String> arguments = unit.command();
      objects.add(object);
      rules.append(
          "\n%s: %s\n\t%s $(OPT) %s -o $@\n"
              .formatted(
                  object,
                  unit.source().toString().replaceAll("[ #:]", "\\\\$0").replace("$", "$$"),
                  compiler(unit.language() == Language.CXX),
                  quote(arguments.subList(1, arguments.size())).replace("$", "$$")));
    }
    String link =
        "OPT = -O3\n\n%s: %s\n\t%s $(OPT) $^ -lm -o $@\n"
            .formatted(PROGRAM, String.join(" ", objects), compiler(anyCxx));
    Files.writeString(Files.createDirectories(folder).resolve("Makefile"), link + rules);
  }

  /** The shell command that runs a build of this project on one of its inputs. */
  String command(String program, int input) {
    return (quote(List.of(program)) + " " + quote(inputs.get(input))).strip();
  }

  /** The words as the shell must be given them. */
  public static String quote(List<String> words) {
    return words.stream()
        .map(word -> word.matches("[\\w./=+,@-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }

  private static String compiler(boolean cxx) {
    return cxx ? "$(CXX)" : "$(CC)";
  }
}
