/** Objectives and budgets, as the plugin and the tuner both mean them. */
package dev.milestone.core.goal;
