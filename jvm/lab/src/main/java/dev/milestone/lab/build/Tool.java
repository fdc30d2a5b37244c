package dev.milestone.lab.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One program that clang's driver runs, as {@code clang -###} prints it. */
record Tool(List<String> words) {
  /** The flags of {@code clang -cc1} whose values are files that a build may ask for. */
  static final List<String> SIDE_FILES =
      List.of("-dependency-file", "-stack-usage-file", "-split-dwarf-output");

  private static final List<String> REPORTS =
      List.of("-dependency-file", "-dependency-dot", "-MT", "-serialize-diagnostic-file");
  private static final List<String> REDIRECTED =
      List.of("-o", "-stack-usage-file", "-split-dwarf-output", "-opt-record-file");
  private static final Pattern WORD = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"");

  static List<Tool> parse(String printed) {
    return printed.lines().filter(line -> line.startsWith(" \"")).map(Tool::of).toList();
  }

  private static Tool of(String line) {
    return new Tool(
        WORD.matcher(line)
            .results()
            .map(word -> word.group(1).replaceAll("\\\\(.)", "$1"))
            .toList());
  }

  boolean has(String word) {
    return words.contains(word);
  }

  /** The word after the flag's last use, or an empty one. */
  String value(String flag) {
    int index = words.lastIndexOf(flag);
    return index < 0 || index + 1 == words.size() ? "" : words.get(index + 1);
  }

  /** Whether it takes a source all the way to code or to bitcode. */
  boolean compiles() {
    return has("-cc1")
        && (has("-emit-obj") || has("-S") || emitsBitcode())
        && words.stream().noneMatch(word -> word.startsWith("-save-temps"));
  }

  boolean emitsBitcode() {
    return has("-emit-llvm-bc");
  }

  boolean optimises() {
    return !words.stream()
        .filter(word -> word.startsWith("-O"))
        .reduce("-O0", (a, b) -> b)
        .equals("-O0");
  }

  String source() {
    return words.get(words.size() - 1);
  }

  /** The same compile, writing to this file and beside it, and to no file of the user's. */
  List<String> writingTo(Path file) {
    List<String> command = new ArrayList<>();
    for (int index = 0; index < words.size(); index++) {
      String word = words.get(index);
      if (REPORTS.contains(word) || word.equals("-dumpdir")) {
        index++;
      } else if (REDIRECTED.contains(word)) {
        command.addAll(List.of(word, word.equals("-o") ? file.toString() : file + word));
        index++;
      } else if (!word.equals("-MP") && !word.equals("-sys-header-deps")) {
        command.add(word);
      }
    }
    return command;
  }
}
