/** The search of {@code milestone tune}. */
package dev.milestone.lab.tune;
