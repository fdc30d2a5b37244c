package dev.milestone.core;

import java.util.Collection;
import java.util.Locale;

/** Finds what a user may have meant by a word that is not known. */
public final class Spelling {
  /** Longer than any name, and bounds the work on a pasted page. */
  private static final int LONGEST = 100;

  private Spelling() {}

  /** The end of a message, as in "; did you mean 'effort'?", or nothing if no word is near. */
  public static String hint(String word, Collection<String> known) {
    String typed = bare(word);
    if (typed.isEmpty() || typed.length() > LONGEST) {
      return "";
    }
    // One slip in three letters. A word that was cut short counts as one slip.
    int least = 1 + Math.max(1, typed.length() / 3);
    String hint = "";
    for (String candidate : known) {
      String meant = bare(candidate);
      int slips = slips(typed, meant);
      if (typed.length() >= 3 && meant.startsWith(typed)) {
        slips = Math.min(slips, 1);
      }
      if (slips < least && slips < meant.length()) {
        least = slips;
        hint = "; did you mean '" + candidate + "'?";
      }
    }
    return hint;
  }

  private static String bare(String word) {
    return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }

  /** The fewest letters to add, drop, change or swap with a neighbour. */
  private static int slips(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
        cost[i][j] =
            Math.min(cost[i - 1][j - 1] + change, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
