package dev.milestone.lab.build;

import dev.milestone.lab.system.ShellWords;
import dev.milestone.lab.system.Subprocess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One program that clang's driver runs, as {@code clang -###} prints it. */
record ClangTool(List<String> words) implements Tool {
  /** The flags of {@code clang -cc1} whose values are files that a build may ask for. */
  private static final List<String> SIDE_FILES =
      List.of("-dependency-file", "-stack-usage-file", "-split-dwarf-output");

  private static final List<String> REPORTS =
      List.of("-dependency-file", "-dependency-dot", "-MT", "-serialize-diagnostic-file");
  private static final List<String> REDIRECTED =
      List.of("-o", "-stack-usage-file", "-split-dwarf-output", "-opt-record-file");

  static List<Tool> parse(String printed) {
    return printed.lines().filter(line -> line.startsWith(" \"")).map(ClangTool::of).toList();
  }

  private static Tool of(String line) {
    return new ClangTool(ShellWords.ofDriverLine(line));
  }

  @Override
  public boolean isFrontEnd() {
    return has("-cc1");
  }

  @Override
  public boolean isBareMetal() {
    return !value("-triple").contains("linux");
  }

  @Override
  public String dependencyFile() {
    return value("-dependency-file");
  }

  @Override
  public List<String> sideFiles() {
    return SIDE_FILES.stream().filter(this::has).map(this::value).toList();
  }

  @Override
  public boolean canBeServed() {
    return !has("-S");
  }

  @Override
  public Map<String, String> environment() {
    return Map.of();
  }

  @Override
  public void compileTo(Path object, Path folder) throws IOException {
    List<String> command = writingTo(object);
    command.replaceAll(word -> word.equals("-S") ? "-emit-obj" : word);
    Subprocess.in(folder).output(command);
  }

  /** Under -MMD the compile could not list all its headers. */
  @Override
  public void listHeaders(Path notes, Path folder) throws IOException {
    if ((compiles() || has("-E")) && has("-dependency-file") && !has("-sys-header-deps")) {
      List<String> command = writingTo(notes.resolve("nothing"));
      command.removeAll(List.of("-emit-obj", "-emit-llvm-bc", "-S", "-E"));
      command.addAll(
          List.of("-Eonly", "-sys-header-deps", "-header-include-file", notes + "/headers"));
      Subprocess.in(folder).run(command);
    }
  }

  @Override
  public boolean compiles() {
    return has("-cc1")
        && (has("-emit-obj") || has("-S") || emitsBitcode())
        && words.stream().noneMatch(word -> word.startsWith("-save-temps"));
  }

  @Override
  public boolean emitsBitcode() {
    return has("-emit-llvm-bc");
  }

  @Override
  public boolean optimises() {
    return !words.stream()
        .filter(word -> word.startsWith("-O"))
        .reduce("-O0", (a, b) -> b)
        .equals("-O0");
  }

  @Override
  public String source() {
    return words.get(words.size() - 1);
  }

  @Override
  public List<String> writingTo(Path file) {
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
