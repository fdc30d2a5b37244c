/** The self-evolving database (RLDBG): rounds of exploring, measuring, training and evaluating. */
package dev.milestone.training.evolve;
