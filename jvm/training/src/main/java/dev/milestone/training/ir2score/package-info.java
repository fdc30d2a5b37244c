/** Trains Protean's IR2Score, and calibrates and compares the scorers of compiled candidates. */
package dev.milestone.training.ir2score;
