package dev.milestone.lab.learn;

import dev.milestone.core.plan.Recipe;

/**
 * What a recipe did to a whole program's time, when every function of its hot files had it.
 *
 * @param time a ratio to stock
 * @param timeError the standard deviation of that ratio's logarithm
 */
public record WholeLabel(String workload, Recipe recipe, double time, double timeError) {}
