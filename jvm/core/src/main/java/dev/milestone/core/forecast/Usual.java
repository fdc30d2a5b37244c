package dev.milestone.core.forecast;

import dev.milestone.core.plan.Recipe;

/**
 * The recipe whose mean gain over whole real programs is clear of its error. Such gains are too
 * small to be predicted function by function, so a function takes it unless it is expected to lose.
 *
 * @param time the mean ratio to stock
 */
public record Usual(Recipe recipe, double time) {}
