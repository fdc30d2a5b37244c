package dev.milestone.lab.bench.interfaces;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of the benchmark. Its commands run in an empty folder, beside their inputs.
 *
 * @param yardstick does the same job without Milestone, where anything does
 * @param target the most that the wall time may be, as a ratio to the yardstick's
 */
public record TimedCase(
    String section,
    String name,
    String command,
    @Nullable String yardstick,
    @Nullable Double target,
    int runs) {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  /** Splits at spaces, but within single quotes. A shell would add its own start to every time. */
  public static List<String> words(String command) {
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(command); word.find(); ) {
      words.add(word.group(1) == null ? word.group() : word.group(1));
    }
    return words;
  }
}
