package dev.milestone.core.search;

import dev.milestone.core.measure.FunctionMeasurement;
import dev.milestone.core.measure.Measurement;

/**
 * The work that the search of one module took, and how much it may take.
 *
 * <p>Work is modelled from counts, never timed, so that results repeat. Its unit is what stock
 * spends on optimising and generating one machine instruction.
 */
public final class Tally {
  /** A bounded search does this many times stock's work. */
  private static final int BOUND = 140;

  /** Starting the compiler and reading the usual headers, and setting up one candidate. */
  private static final int COMPILE_WORK = 450;

  private static final int CANDIDATE_WORK = 50;

  /** Generating code counts for more than in stock, since recipes add machine passes. */
  private static final double OPTIMISER_SHARE = 0.45;

  private static final double GENERATOR_SHARE = 0.7;

  private final long stockInstructions;
  private double workLeft;
  int evaluations;
  long decisions;
  private long compiled;
  private long reused;

  Tally(Measurement stock, boolean bounded) {
    stockInstructions = instructionsOf(stock);
    workLeft = bounded ? (double) BOUND * (COMPILE_WORK + stockInstructions) : Double.MAX_VALUE;
  }

  private static long instructionsOf(Measurement object) {
    long instructions = 0;
    int index = 0;
    // The functions that were reused come first.
    for (FunctionMeasurement function : object.functions().values()) {
      instructions += index++ < object.reused() ? 0 : function.instructions();
    }
    return instructions;
  }

  private double workOf(long generated) {
    return CANDIDATE_WORK + OPTIMISER_SHARE * stockInstructions + GENERATOR_SHARE * generated;
  }

  Measurement count(Measurement candidate) {
    evaluations++;
    reused += candidate.reused();
    compiled += candidate.functions().size() - candidate.reused();
    workLeft -= workOf(instructionsOf(candidate));
    return candidate;
  }

  /** How many more candidates it can afford if they reuse nothing. */
  int affordable() {
    return (int) (workLeft / workOf(stockInstructions));
  }

  /** How many candidates were compiled. */
  public int evaluations() {
    return evaluations;
  }

  /** How many recipes of single functions, inlining decisions and module recipes were judged. */
  public long decisions() {
    return decisions;
  }

  /** For how many functions the candidates generated code. */
  public long compiled() {
    return compiled;
  }

  /** For how many they took the size from an earlier candidate instead. */
  public long reused() {
    return reused;
  }
}
