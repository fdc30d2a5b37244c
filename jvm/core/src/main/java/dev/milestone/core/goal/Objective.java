package dev.milestone.core.goal;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.Spelling;
import java.util.List;
import java.util.Locale;

/**
 * What to minimise: a weighted sum of ratios to stock. A blend is MileStone's U, mu times the size
 * plus 1 - mu times the time.
 */
public record Objective(double time, double size, double energy) {
  public static final Objective SPEED = new Objective(1, 0, 0);
  public static final Objective SIZE = new Objective(0, 1, 0);
  public static final Objective ENERGY = new Objective(0, 0, 1);

  /** Reads what {@link #toString} writes, in any letter case. */
  public static Objective parse(String text) {
    String word = text.replace(" ", "").strip();
    Objective objective =
        switch (word.toLowerCase(Locale.ROOT)) {
          case "size" -> SIZE;
          case "speed" -> SPEED;
          case "energy" -> ENERGY;
          default ->
              word.regionMatches(true, 0, "mu=", 0, 3)
                  ? blend(word.substring("mu=".length()))
                  : null;
        };
    if (objective == null) {
      throw new MilestoneException(
          ("bad value '" + text + "' for the option 'objective'")
              + "; expected one of size, speed, energy, or mu=0..1"
              + Spelling.hint(word, List.of("size", "speed", "energy")));
    }
    return objective;
  }

  private static Objective blend(String text) {
    double mu;
    try {
      mu = Double.parseDouble(text);
    } catch (NumberFormatException notANumber) {
      mu = Double.NaN;
    }
    if (!(mu >= 0 && mu <= 1)) {
      throw new MilestoneException(
          "bad value '" + text + "' for the option 'mu'; expected a number from 0 to 1");
    }
    return blend(Math.abs(mu));
  }

  /** MileStone's U, for a mu from 0 to 1. */
  public static Objective blend(double mu) {
    return new Objective(1 - mu, mu, 0);
  }

  /** Whether only size counts. Compiles ask this, since a record's own equality is slow to link. */
  public boolean isSize() {
    return size == 1;
  }

  public double weight(Quantity quantity) {
    return new Figures(time, size, energy).of(quantity);
  }

  /** 1 for stock itself. */
  public double cost(Figures figures, Figures stock) {
    double cost = 0;
    for (Quantity quantity : Quantity.values()) {
      if (weight(quantity) > 0) {
        cost += weight(quantity) * figures.of(quantity) / stock.of(quantity);
      }
    }
    return cost;
  }

  @Override
  public String toString() {
    if (energy == 1) {
      return "energy";
    }
    return isSize() ? "size" : time == 1 ? "speed" : "mu=" + size;
  }
}
