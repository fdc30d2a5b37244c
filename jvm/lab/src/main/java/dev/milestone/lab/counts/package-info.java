/** What a counting build did in a run: its branches for a profile, and its work for energy. */
package dev.milestone.lab.counts;
