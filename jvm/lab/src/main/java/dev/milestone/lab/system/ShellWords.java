package dev.milestone.lab.system;

import dev.milestone.core.MilestoneException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Commands as lists of words, and as the text that a shell reads or a compiler's driver prints. */
public final class ShellWords {
  private static final Pattern PLAIN = Pattern.compile("[\\w./=+,:@%-]+");
  private static final Pattern PRINTED = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\S+");

  /** Quoted text, an escaped character, a plain one, or the space between words. */
  private static final Pattern PIECE =
      Pattern.compile(
          "'([^']*)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\\\(.)|([^\\s'\"\\\\])|\\s+", Pattern.DOTALL);

  private ShellWords() {}

  /** Whether a shell takes the word as it is. */
  public static boolean isPlain(String word) {
    return PLAIN.matcher(word).matches();
  }

  public static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  public static String quotedIfNeeded(String word) {
    return isPlain(word) ? word : quoted(word);
  }

  /** The words as the shell must be given them. */
  public static String join(List<String> words) {
    return words.stream().map(ShellWords::quotedIfNeeded).collect(Collectors.joining(" "));
  }

  /** Splits a command as a shell would, but expands nothing. */
  public static List<String> split(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    Matcher piece = PIECE.matcher(command + " ");
    for (int at = 0; at <= command.length(); at = piece.end()) {
      if (!piece.region(at, command.length() + 1).lookingAt()) {
        throw new MilestoneException("`" + command + "` has a quote that is not closed; close it");
      }
      String text =
          piece.group(2) != null
              ? piece.group(2).replaceAll("\\\\([\"\\\\$`])", "$1")
              : Stream.of(piece.group(1), piece.group(3), piece.group(4))
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElse(null);
      if (text != null) {
        word = (word == null ? new StringBuilder() : word).append(text);
      } else if (word != null) {
        words.add(word.toString());
        word = null;
      }
    }
    return words;
  }

  /** One line of what clang or GCC prints under {@code -###}. */
  public static List<String> ofDriverLine(String line) {
    return PRINTED
        .matcher(line)
        .results()
        .map(
            word ->
                word.group(1) == null ? word.group() : word.group(1).replaceAll("\\\\(.)", "$1"))
        .toList();
  }
}
