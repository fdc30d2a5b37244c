package dev.milestone.core.goal;

import dev.milestone.core.MilestoneException;
import dev.milestone.core.goal.Quantity.Unit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * An upper limit on one quantity.
 *
 * @param amount a ratio to stock if relative, and otherwise seconds, bytes or joules
 */
public record Budget(Quantity quantity, double amount, boolean relative) {
  /** Linker scripts write 64K for 64 KiB, and a kB is what the SI says. */
  private static final List<Unit> MORE_SIZES =
      List.of(
          new Unit("bytes", 1),
          new Unit("K", 1 << 10),
          new Unit("M", 1 << 20),
          new Unit("kB", 1e3),
          new Unit("MB", 1e6));

  /** Reads a ratio such as 1.05, or an amount such as 1.5s, 64KiB or 2J, in any letter case. */
  public static Budget parse(Quantity quantity, String text) {
    String word = text.strip().replace('µ', 'u').replace('μ', 'u');
    int end = word.length();
    while (end > 0 && Character.isLetter(word.charAt(end - 1))) {
      end--;
    }
    String symbol = word.substring(end).toLowerCase(Locale.ROOT);
    double number = number(word.substring(0, end).strip());
    if (number > 0 && (symbol.isEmpty() || symbol.equals("x"))) {
      return new Budget(quantity, number, true);
    }
    List<Unit> units = new ArrayList<>(quantity.units());
    units.addAll(quantity == Quantity.SIZE ? MORE_SIZES : List.of());
    List<String> symbols = new ArrayList<>();
    for (Unit unit : units) {
      if (number > 0 && unit.symbol().equalsIgnoreCase(symbol)) {
        return new Budget(quantity, number * unit.scale(), false);
      }
      symbols.add(unit.symbol());
    }
    throw new MilestoneException(
        ("bad value '" + text + "' for the option 'max-" + quantity.word() + "'")
            + ("; expected a ratio to stock, above 0, or an amount in "
                + String.join(", ", symbols)));
  }

  /** 0 unless the text is a finite decimal number. */
  private static double number(String text) {
    try {
      double number = new BigDecimal(text).doubleValue();
      return Double.isFinite(number) ? number : 0;
    } catch (NumberFormatException notANumber) {
      return 0;
    }
  }

  /** In seconds, bytes or joules. */
  public double limit(Figures stock) {
    return relative ? amount * stock.of(quantity) : amount;
  }

  /** For a budget of size. */
  public boolean isMissedBy(long bytes, long stockBytes) {
    return bytes > limit(Figures.ofSize((double) stockBytes));
  }

  /** By what share of the limit the figures exceed it; 0 if they keep it. */
  public double excess(Figures figures, Figures stock) {
    return Math.max(0, figures.of(quantity) / limit(stock) - 1);
  }

  /** As the plugin's options spell them. */
  public static String options(List<Budget> budgets) {
    StringBuilder text = new StringBuilder();
    for (Budget budget : budgets) {
      text.append(text.length() == 0 ? "" : ";").append(budget);
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return "max-" + quantity.word() + "=" + (relative ? amount : quantity.format(amount));
  }
}
