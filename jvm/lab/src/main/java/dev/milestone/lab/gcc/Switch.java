package dev.milestone.lab.gcc;

import java.util.List;

/**
 * One of GCC's actions: a level, an {@code -f} switch or a parameter, spelt as GCC takes it.
 *
 * @param forSize how often the search for size draws it; 0 for never
 * @param forSpeed its promise in the search for speed; 0 for none
 * @param yieldsTo other settings than its own by which a command can have decided the matter
 * @param meaning what it does, as the rest of a sentence
 */
public record Switch(
    String name, double forSize, double forSpeed, List<String> yieldsTo, String meaning) {
  /** The setting of every level. */
  static final String LEVEL = "O";

  /** What it sets. A recipe holds one switch for each setting at most. */
  public String setting() {
    return settingOf(name);
  }

  /** Of any word of a command: "x" for -fx, -fno-x, -fx=1 and --param=x=1; else the word. */
  static String settingOf(String word) {
    if (word.startsWith("-O")) {
      return LEVEL;
    }
    for (String start : List.of("-fno-", "-f", "--param=")) {
      if (word.startsWith(start)) {
        return word.substring(start.length()).split("=", 2)[0];
      }
    }
    return word;
  }
}
