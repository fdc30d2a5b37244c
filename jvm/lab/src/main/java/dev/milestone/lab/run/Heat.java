package dev.milestone.lab.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the CPU time of one run goes.
 *
 * @param functions those that got a sample; an inlined function's time is its caller's
 * @param elsewhere seconds in other libraries and processes, and in system calls
 */
public record Heat(Map<Symbol, Spot> functions, double elsewhere) {
  /**
   * A function as the linker names it.
   *
   * @param file for a local symbol, its source file's name without folders; otherwise empty
   */
  public record Symbol(String name, String file) {}

  /** Seconds for each run, and the samples behind that figure over all runs. */
  public record Spot(double seconds, long samples) {
    private static final Spot NONE = new Spot(0, 0);

    Spot plus(Spot other) {
      return new Spot(seconds + other.seconds, samples + other.samples);
    }

    /** A bound on the standard error that sampling adds to the seconds, as a fraction of them. */
    public double noise() {
      return 1 / Math.sqrt((double) Math.max(1, samples));
    }
  }

  public Heat {
    functions = Map.copyOf(functions);
  }

  /** The heat of an average run among these. */
  public static Heat mean(List<Heat> runs) {
    return scaledSum(runs, 1.0 / runs.size());
  }

  static Heat scaledSum(List<Heat> parts, double scale) {
    Map<Symbol, Spot> functions = new HashMap<>();
    double elsewhere = 0;
    for (Heat part : parts) {
      part.functions.forEach(
          (symbol, spot) ->
              functions.merge(symbol, new Spot(spot.seconds * scale, spot.samples), Spot::plus));
      elsewhere += part.elsewhere * scale;
    }
    return new Heat(functions, elsewhere);
  }

  /** The function that a source file knows by that name: its own, or else the global one. */
  public Spot of(String name, String source) {
    Spot own = functions.get(new Symbol(name, source.substring(source.lastIndexOf('/') + 1)));
    return own != null ? own : functions.getOrDefault(new Symbol(name, ""), Spot.NONE);
  }

  /** The CPU time of the whole run. */
  public double seconds() {
    return elsewhere + functions.values().stream().mapToDouble(Spot::seconds).sum();
  }
}
