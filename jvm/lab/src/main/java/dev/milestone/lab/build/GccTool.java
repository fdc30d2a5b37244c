package dev.milestone.lab.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.milestone.core.plan.Recipe;
import dev.milestone.lab.gcc.Cc1;
import dev.milestone.lab.gcc.GccCompile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A program that GCC's driver runs. A compiler and the assembler after it are one tool, as in
 * clang.
 *
 * @param words those of such a pair are the compiler's, with the assembler's output
 * @param assembler empty unless it is such a pair
 */
record GccTool(List<String> words, List<String> assembler, Map<String, String> environment)
    implements Tool {
  static List<Tool> parse(String printed, Map<String, String> environment) {
    List<List<String>> commands = GccCompile.commandsIn(printed);
    List<Tool> tools = new ArrayList<>();
    for (int index = 0; index < commands.size(); index++) {
      List<String> words = new ArrayList<>(commands.get(index));
      // It names a temporary file.
      words.removeIf(word -> word.startsWith("-plugin-opt=-fresolution="));
      List<String> next = index + 1 < commands.size() ? commands.get(index + 1) : List.of("");
      int output = words.lastIndexOf("-o") + 1;
      boolean isPair =
          Cc1.isOne(words.get(0))
              && output > 0
              && !words.contains("-E")
              && next.get(0).matches("(.*[-/])?as");
      if (isPair) {
        words.set(output, next.get(next.lastIndexOf("-o") + 1));
        index++;
      } else if (Cc1.isOne(words.get(0))
          && (output == 0 || words.get(output).equals("/dev/null"))) {
        // -M and -fsyntax-only make no part of the program.
        return List.of();
      }
      tools.add(new GccTool(List.copyOf(words), isPair ? next : List.of(), environment));
    }
    return tools;
  }

  private GccCompile compile(Path folder) {
    return GccCompile.of(words, assembler, folder, environment);
  }

  /** The flag for whose sake it takes no switch, if any. */
  Optional<String> leftStockBy() {
    return new Cc1(words).leftStockBy();
  }

  @Override
  public boolean isFrontEnd() {
    return Cc1.isOne(words.get(0));
  }

  @Override
  public boolean compiles() {
    return !assembler.isEmpty();
  }

  /** No plan reaches GCC's own LTO, so its objects are like any others. */
  @Override
  public boolean emitsBitcode() {
    return false;
  }

  @Override
  public boolean optimises() {
    return leftStockBy().isEmpty();
  }

  @Override
  public boolean isBareMetal() {
    return new Cc1(words).isFreestanding();
  }

  @Override
  public String source() {
    return isFrontEnd() ? new Cc1(words).source() : words.get(words.size() - 1);
  }

  @Override
  public String dependencyFile() {
    return Stream.of("-MF", "-MD", "-MMD")
        .filter(this::has)
        .map(this::value)
        .findFirst()
        .orElse("");
  }

  @Override
  public List<String> sideFiles() {
    return dependencyFile().isEmpty() ? List.of() : List.of(dependencyFile());
  }

  @Override
  public boolean canBeServed() {
    return leftStockBy().filter(flag -> !flag.startsWith("-O")).isEmpty()
        && !new Cc1(words).writesReports()
        && assembler.stream().noneMatch(word -> word.startsWith("-a"));
  }

  /** A compile's command names no output, since each candidate gets a folder of its own. */
  @Override
  public List<String> writingTo(Path file) {
    return compile(file).command();
  }

  @Override
  public void compileTo(Path object, Path folder) throws IOException {
    if (optimises() || canBeServed()) {
      Files.write(object, compile(folder).object(Recipe.STOCK));
    }
  }

  @Override
  public void listHeaders(Path notes, Path folder) throws IOException {
    if (isFrontEnd()) {
      Files.write(notes.resolve("headers"), compile(folder).inputs(), ISO_8859_1, CREATE, APPEND);
    }
  }
}
