/** Runs the models that forecast time, size and energy, and the policy that picks from them. */
package dev.milestone.inference.forecast;
