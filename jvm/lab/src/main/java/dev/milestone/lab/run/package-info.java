/** Runs a user's program: checks it, and measures its time, energy and hot code. */
package dev.milestone.lab.run;
