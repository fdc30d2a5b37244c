package dev.milestone.lab.counts;

import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Energy from the work that a run did and the time that it took. It is modelled, and has not been
 * checked against a meter; docs/energy.md gives the source of each constant.
 */
public final class EnergyModel {
  /** Assumed: a core's leakage and clock, with its share of the rest of the chip and of memory. */
  public static final double STATIC_WATTS = 1;

  // Picojoules at 45 nm, from M. Horowitz, "Computing's energy problem", ISSCC 2014.
  private static final double INSTRUCTION = 70;
  private static final double INTEGER_ADD = 0.1;
  private static final double INTEGER_MULTIPLY = 3.1;
  private static final double FLOAT_ADD = 0.9;
  private static final double FLOAT_MULTIPLY = 3.7;
  private static final double SMALL_CACHE_WORD = 20;
  private static final double LARGE_CACHE_WORD = 100;
  private static final double MEMORY_WORD = 1300;

  // Assumed: a division is ten multiplications, and a cache's cost goes with the root of its size.
  private static final double DIVIDE = 10 * FLOAT_MULTIPLY;
  private static final double LAST_CACHE_WORD = LARGE_CACHE_WORD * Math.sqrt(8);
  private static final int WORDS_IN_LINE = 8;
  private static final int BYTES_IN_BLOCK_ACCESS = 16;

  /** What energy is spent on. */
  public enum Term {
    /** Fetching, decoding and scheduling, the same for every instruction. */
    INSTRUCTIONS,
    ARITHMETIC,
    CACHES,
    MEMORY,
    /** Time alone, and so all code that was not counted. */
    STATIC
  }

  private EnergyModel() {}

  /** The seconds are those of the same run without counters. */
  public static double joules(WorkCounts counts, double seconds) {
    return sum(byTerm(counts, seconds));
  }

  public static Map<Term, Double> byTerm(WorkCounts counts, double seconds) {
    Map<Work, Long> totals = new EnumMap<>(Work.class);
    for (Work work : Work.values()) {
      totals.put(work, counts.total(work));
    }
    Map<Term, Double> terms = dynamic(totals);
    terms.put(Term.STATIC, STATIC_WATTS * seconds);
    return terms;
  }

  /** The joules of each function of one module, without the static term. */
  public static Map<String, Double> byFunction(WorkCounts counts, int tag) {
    Map<String, Double> functions = new TreeMap<>();
    counts
        .modules()
        .getOrDefault(tag, Map.of())
        .forEach((name, work) -> functions.put(name, sum(dynamic(work))));
    return functions;
  }

  private static Map<Term, Double> dynamic(Map<Work, Long> counts) {
    Map<Term, Double> terms = new EnumMap<>(Term.class);
    counts.forEach(
        (work, count) -> {
          terms.merge(Term.INSTRUCTIONS, 1e-12 * count * overhead(work), Double::sum);
          terms.merge(termOf(work), 1e-12 * count * picojoules(work), Double::sum);
        });
    return terms;
  }

  private static double overhead(Work work) {
    if (work == Work.BLOCK_BYTE) {
      return INSTRUCTION / BYTES_IN_BLOCK_ACCESS;
    }
    return work.isInstruction() ? INSTRUCTION : 0;
  }

  private static double picojoules(Work work) {
    return switch (work) {
      case INTEGER, INTEGER_LANE, BRANCH -> INTEGER_ADD;
      case MULTIPLY, MULTIPLY_LANE -> INTEGER_MULTIPLY;
      case DIVIDE, DIVIDE_LANE -> DIVIDE;
      case FLOAT_ADD, FLOAT_ADD_LANE -> FLOAT_ADD;
      case FLOAT_MULTIPLY, FLOAT_MULTIPLY_LANE -> FLOAT_MULTIPLY;
      case LOAD, STORE -> SMALL_CACHE_WORD;
      case CALL -> 2 * SMALL_CACHE_WORD; // The return address goes to the stack and back.
      case BLOCK_BYTE -> SMALL_CACHE_WORD / BYTES_IN_BLOCK_ACCESS;
      case FIRST_LEVEL_MISS -> WORDS_IN_LINE * LARGE_CACHE_WORD;
      case SECOND_LEVEL_MISS -> WORDS_IN_LINE * LAST_CACHE_WORD;
      case LAST_LEVEL_MISS -> WORDS_IN_LINE * MEMORY_WORD;
    };
  }

  private static Term termOf(Work work) {
    return switch (work) {
      case LOAD, STORE, CALL, BLOCK_BYTE, FIRST_LEVEL_MISS, SECOND_LEVEL_MISS -> Term.CACHES;
      case LAST_LEVEL_MISS -> Term.MEMORY;
      default -> Term.ARITHMETIC;
    };
  }

  private static double sum(Map<Term, Double> terms) {
    return terms.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
