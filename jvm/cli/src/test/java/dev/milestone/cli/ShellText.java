package dev.milestone.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an example's commands without running it. Variables stay as they are written. */
final class ShellText {
  private static final String WORD = "(?:'[^']*'|\"[^\"]*\"|\\\\.|[^\\s'\";&|()<>\\\\])+";
  private static final Pattern TOKEN =
      Pattern.compile(
          "#.*|\\d?[<>]+(?:&\\d| *" + WORD + ")|(?<end>[;&|()\\n])|(?<word>" + WORD + ")");
  private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
  private static final String OPTIONS = "MILESTONE_OPTIONS=";

  private final List<List<String>> commands = new ArrayList<>();

  ShellText(String text) {
    commands.add(new ArrayList<>());
    for (Matcher token = TOKEN.matcher(text.replace("\\\n", " ")); token.find(); ) {
      if (token.group("end") != null) {
        commands.add(new ArrayList<>());
      } else if (token.group("word") != null && !token.group().equals("\"$@\"")) {
        commands.get(commands.size() - 1).add(QUOTED.matcher(token.group()).replaceAll("$1$2"));
      }
    }
  }

  /** The arguments of each call of {@code milestone}. */
  List<List<String>> milestoneCalls() {
    List<List<String>> calls = new ArrayList<>();
    for (List<String> words : commands) {
      int at = words.indexOf("milestone");
      if (at >= 0 && at + 1 < words.size()) {
        calls.add(words.subList(at + 1, words.size()));
      }
    }
    return calls;
  }

  /** Each value that is given to {@code MILESTONE_OPTIONS}. */
  List<String> options() {
    return commands.stream()
        .flatMap(List::stream)
        .filter(word -> word.startsWith(OPTIONS))
        .map(word -> word.substring(OPTIONS.length()))
        .toList();
  }
}
