package dev.milestone.lab.learn;

import dev.milestone.core.features.FunctionState;
import dev.milestone.core.goal.Figures;
import org.jspecify.annotations.Nullable;

/**
 * What one recipe did to one function, as ratios to stock.
 *
 * @param ratios measured time and size, and energy; NaN where it was not taken. All are 1 if the
 *     recipe left the code as it was, or broke a limit and so would not be used.
 * @param timeError the standard deviation of the logarithm of the time's measurement
 * @param candidate the function's state under the recipe; null if its code is stock's
 * @param cycles llvm-mca's estimate as a ratio to stock's; NaN if not taken
 */
public record Label(
    Figures ratios, double timeError, @Nullable FunctionState candidate, double cycles) {}
