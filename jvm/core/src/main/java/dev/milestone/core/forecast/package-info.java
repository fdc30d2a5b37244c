/** Choosing a plan for time, energy or a blend from predictions, with no run of the program. */
package dev.milestone.core.forecast;
