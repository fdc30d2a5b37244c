/** The trade-off between time, size and energy: a search for it, and the front of what it found. */
package dev.milestone.lab.pareto;
