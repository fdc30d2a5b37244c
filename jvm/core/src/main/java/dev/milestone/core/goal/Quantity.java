package dev.milestone.core.goal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** What can be minimised or given a budget, and the units that users write it in. */
public enum Quantity {
  TIME(new Unit("ns", 1e-9), new Unit("us", 1e-6), new Unit("ms", 1e-3), new Unit("s", 1)),
  SIZE(new Unit("B", 1), new Unit("KiB", 1 << 10), new Unit("MiB", 1 << 20)),
  ENERGY(
      new Unit("nJ", 1e-9),
      new Unit("uJ", 1e-6),
      new Unit("mJ", 1e-3),
      new Unit("J", 1),
      new Unit("kJ", 1e3));

  record Unit(String symbol, double scale) {}

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Unit> units;

  Quantity(Unit... units) {
    this.units = List.of(units);
  }

  /** From the smallest. */
  List<Unit> units() {
    return units;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Seconds or joules to three digits in the fitting unit, and bytes exactly. */
  public String format(double amount) {
    if (!Double.isFinite(amount)) {
      return "unknown";
    }
    if (this == SIZE) {
      return Math.round(amount) + " bytes";
    }
    Unit fitting = units.get(0);
    for (Unit unit : units) {
      fitting = amount >= unit.scale() ? unit : fitting;
    }
    BigDecimal number = new BigDecimal(amount / fitting.scale(), new MathContext(3));
    return number.toPlainString() + " " + fitting.symbol();
  }
}
