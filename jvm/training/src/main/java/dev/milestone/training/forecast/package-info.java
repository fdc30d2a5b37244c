/** Trains and scores MileStone's predictor (GNNPP) and its multi-objective policy (RLMOE). */
package dev.milestone.training.forecast;
