/** A Pareto front of a user's build from predictions, with no run of the program. */
package dev.milestone.lab.front;
