package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.plan.Recipe;
import java.util.BitSet;
import java.util.List;

/** What all the episodes over one book have in common. */
public final class Arena {
  private final Encoding encoding;

  /** The share of their actions that two recipes have in common. Like recipes fail together. */
  private final float[][] likeness;

  public Arena(Encoding encoding, List<Recipe> book) {
    this.encoding = encoding;
    likeness = new float[book.size()][book.size()];
    for (int one = 0; one < book.size(); one++) {
      List<String> actions = book.get(one).actions();
      for (int other = 0; other < one; other++) {
        List<String> others = book.get(other).actions();
        int common = 0;
        for (String action : actions) {
          common += others.contains(action) ? 1 : 0;
        }
        likeness[one][other] = 2f * common / (actions.size() + others.size());
        likeness[other][one] = likeness[one][other];
      }
    }
  }

  public Encoding encoding() {
    return encoding;
  }

  /** The book's recipes, and stock. */
  public int choices() {
    return likeness.length + 1;
  }

  /**
   * Starts an episode.
   *
   * @param barred the recipes that may not be picked
   */
  public Episode start(Outlook outlook, Aim aim, BitSet barred) {
    return Episode.start(outlook, encoding.nearest(aim, outlook), likeness, barred);
  }
}
