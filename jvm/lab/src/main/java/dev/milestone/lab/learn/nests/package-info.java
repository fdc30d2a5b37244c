/** Generates timeable loop nests from a grammar, for the speed models to learn from. */
package dev.milestone.lab.learn.nests;
