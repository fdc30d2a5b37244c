/** The database of measurements (the paper's RLDBG), and the campaigns that fill it. */
package dev.milestone.lab.labels;
