package dev.milestone.inference.forecast;

import dev.milestone.core.forecast.Aim;
import dev.milestone.core.goal.Quantity;
import dev.milestone.inference.Feed;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The policy's state: one function's outlook, an aim, and the picks so far. Picking stock ends it.
 *
 * <p>The first pick earns its whole {@link Reward}, since it may be the only one that is compiled.
 * A later one earns what it adds to the best before it, less the price of a compile.
 */
public final class Episode {
  public static final int MOST_PICKS = 3;

  /**
   * The columns of a choice's row. The first two are its expected reward, and that one's spread.
   */
  public static final int CHOICE_WIDTH = 21;

  private static final double COMPILE_PRICE = 0.002;

  /** The middles of the fifths of a normal distribution. */
  private static final double[] DEVIATIONS = {-1.28, -0.52, 0, 0.52, 1.28};

  private static final Quantity[] QUANTITIES = Quantity.values();

  private final Outlook outlook;
  private final Aim aim;
  private final float[][] likeness;
  private final float[][] rewards;
  private final BitSet barred;
  private final int[] picks;

  private Episode(
      Outlook outlook, Aim aim, float[][] likeness, float[][] rewards, BitSet barred, int[] picks) {
    this.outlook = outlook;
    this.aim = aim;
    this.likeness = likeness;
    this.rewards = rewards;
    this.barred = barred;
    this.picks = picks;
  }

  static Episode start(Outlook outlook, Aim aim, float[][] likeness, BitSet barred) {
    Reward reward = new Reward(aim);
    float[][] rewards = new float[outlook.choices()][DEVIATIONS.length];
    for (int choice = 0; choice < rewards.length; choice++) {
      for (int point = 0; point < DEVIATIONS.length; point++) {
        rewards[choice][point] = (float) reward.of(outlook.bounds(choice, DEVIATIONS[point]));
      }
    }
    return new Episode(outlook, aim, likeness, rewards, barred, new int[0]);
  }

  /** The embedding; each quantity's weight, whether it has a limit, and that limit; the picks. */
  public static int contextWidth(Encoding encoding, int choices) {
    return encoding.embeddingWidth() + 3 * QUANTITIES.length + choices;
  }

  /** What a pick earns, given its reward and the best reward of the picks before it. */
  public double earning(int choice, double reward, double bestBefore) {
    if (choice == outlook.stock()) {
      return 0;
    }
    return picks.length == 0
        ? reward
        : Math.max(reward - Math.max(bestBefore, 0), 0) - COMPILE_PRICE;
  }

  public int[] picks() {
    return picks.clone();
  }

  public boolean allows(int choice) {
    return !barred.get(choice);
  }

  public boolean hasStopped() {
    return barred.get(outlook.stock());
  }

  public Episode after(int choice) {
    int[] longer = Arrays.copyOf(picks, picks.length + 1);
    longer[picks.length] = choice;
    BitSet fewer = (BitSet) barred.clone();
    fewer.set(choice);
    return new Episode(outlook, aim, likeness, rewards, fewer, longer);
  }

  /** The allowed choice with the highest value, in the given row of a matrix. Stock wins a tie. */
  public int best(float[] values, int row) {
    int first = row * outlook.choices();
    int best = outlook.stock();
    for (int choice = 0; choice < outlook.stock(); choice++) {
      best = allows(choice) && values[first + choice] > values[first + best] ? choice : best;
    }
    return best;
  }

  /** Feeds a row of "contexts" for each state, and a row of "choices" for each of its choices. */
  public static void feed(List<Episode> states, Encoding encoding, Feed feed) {
    int choices = states.get(0).outlook.choices();
    FloatBuffer contexts = feed.floats("contexts", states.size(), contextWidth(encoding, choices));
    FloatBuffer rows = feed.floats("choices", states.size() * choices, CHOICE_WIDTH);
    for (Episode state : states) {
      state.putContext(contexts);
      rows.put(state.choiceRows());
    }
  }

  private void putContext(FloatBuffer row) {
    row.put(outlook.embedding);
    for (Quantity quantity : QUANTITIES) {
      double limit = aim.limits().of(quantity);
      boolean limited = limit < Double.POSITIVE_INFINITY;
      row.put((float) aim.objective().weight(quantity)).put(limited ? 1 : 0);
      row.put(limited ? logLimit(quantity) : 0);
    }
    float[] picked = new float[outlook.choices()];
    for (int pick : picks) {
      picked[pick] = 1;
    }
    row.put(picked);
  }

  private float logLimit(Quantity quantity) {
    return (float) Math.max(-2, Math.min(Math.log(aim.limits().of(quantity)), Votes.LARGEST_LOG));
  }

  private float[] choiceRows() {
    float held = 0;
    for (int pick : picks) {
      held = Math.max(held, rewards[pick][DEVIATIONS.length / 2]);
    }
    float[] expected = new float[outlook.choices()];
    for (int choice = 0; choice < expected.length; choice++) {
      for (float reward : rewards[choice]) {
        expected[choice] += (float) earning(choice, reward, held) / DEVIATIONS.length;
      }
    }
    float leading = expected[best(expected, 0)];
    float[] logLimits = new float[QUANTITIES.length];
    for (Quantity quantity : QUANTITIES) {
      logLimits[quantity.ordinal()] = logLimit(quantity);
    }
    // Stock's row stays zero: it is certain to earn nothing.
    float[] rows = new float[outlook.choices() * CHOICE_WIDTH];
    for (int choice = 0; choice < outlook.stock(); choice++) {
      float[] outcomes = rewards[choice];
      float spread = (outcomes[0] - outcomes[outcomes.length - 1]) / 2 + (float) COMPILE_PRICE;
      float like = 0;
      for (int pick : picks) {
        like = Math.max(like, likeness[pick][choice]);
      }
      int at = choice * CHOICE_WIDTH;
      rows[at++] = expected[choice];
      rows[at++] = spread;
      rows[at++] = squashed(expected[choice] / spread);
      rows[at++] = squashed((expected[choice] - leading) / spread);
      rows[at++] = squashed((outcomes[outcomes.length / 2] - held) / spread);
      rows[at++] = held;
      rows[at++] = like;
      rows[at++] = picks.length == 0 ? 1 : 0;
      rows[at++] = picks.length >= MOST_PICKS - 1 ? 1 : 0;
      for (Quantity quantity : QUANTITIES) {
        float logRatio = outlook.logRatio(choice, quantity);
        float error = outlook.error(choice, quantity);
        rows[at++] = (float) aim.objective().weight(quantity);
        rows[at++] = logRatio;
        rows[at++] = squashed(5 * error);
        rows[at++] = 1 - squashed((logLimits[quantity.ordinal()] - logRatio) / (error + 0.01f));
      }
    }
    return rows;
  }

  private static float squashed(float value) {
    return value / (1 + Math.abs(value));
  }
}
