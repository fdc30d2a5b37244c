/** Drives a real clang from outside, so that the lab measures exactly what users get. */
package dev.milestone.lab.compile;
