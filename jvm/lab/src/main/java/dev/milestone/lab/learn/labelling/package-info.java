/** The RLDBG's evaluator: builds workloads under recipes, runs them, and labels each function. */
package dev.milestone.lab.learn.labelling;
