package dev.milestone.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the checkout. docs/architecture.md says how to mark a block as not run. */
record ManualPage(Path file, String text) {
  static final Path ROOT = Path.of(System.getProperty("milestone.root")).normalize();

  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^(<!-- not run: [^\n]+ -->\n)?```sh\n(.*?)^```$");
  private static final Pattern NOT_RUN = Pattern.compile("<!-- page not run: .+ -->");
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  record Block(String script, boolean runs) {}

  static ManualPage read(Path file) {
    try {
      return new ManualPage(file, Files.readString(file));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static ManualPage named(String name) {
    return read(ROOT.resolve(name));
  }

  /** The pages under docs/. */
  static List<ManualPage> manual() throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      return files
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(ManualPage::read)
          .toList();
    }
  }

  List<Block> blocks() {
    boolean pageRuns = !NOT_RUN.matcher(text).find();
    return BLOCK
        .matcher(text)
        .results()
        .map(block -> new Block(block.group(2), pageRuns && block.group(1) == null))
        .toList();
  }

  /** The targets of its relative links. */
  List<String> links() {
    return LINK.matcher(prose()).results().map(link -> link.group(1)).toList();
  }

  /** Its headings, as GitHub names them in links. */
  List<String> anchors() {
    return HEADING
        .matcher(prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private String prose() {
    return text.replaceAll("(?ms)^```.*?^```$", "");
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }
}
