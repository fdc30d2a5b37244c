package dev.milestone.core.forecast;

import dev.milestone.core.features.FunctionState;

/**
 * A function before any optimisation, after stock's, and after a candidate's.
 *
 * @param cycles llvm-mca's estimate for the candidate as a ratio to stock's, or NaN if not taken
 */
public record Sighting(
    FunctionState input, FunctionState stock, FunctionState candidate, double cycles) {}
